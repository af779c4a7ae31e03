"""A stealth guard's frame, with its queries, arithmetic and guards: exported, and written by hand.

Both play the same minute against the same world, in which the player comes into sight, is chased and fought,
and gets away. They must go through the same states.
"""

from pathlib import Path

from model.storage.library import SAVED

PATH = Path(__file__).with_name("guard.chart.json")
FRAMES = 3600
# From each frame on: whether the player is in sight, and how far away.
SCRIPT = [(0, False, 400.0), (900, True, 120.0), (1100, True, 60.0), (1400, True, 20.0), (1800, False, 300.0)]
# A move arrives, and a swing ends, on every frame that is a multiple of these.
ARRIVAL, SWING = 150, 40


def chart():
    return SAVED.chart(PATH)


class World:
    def __init__(self):
        self.attackers, self.visible, self.far, self.x, self.y = 0, False, 400.0, 3.0, 4.0

    def sees_player(self):
        return self.visible

    def distance(self):
        return self.far

    def player_x(self):
        return self.x

    def player_y(self):
        return self.y

    def waypoint_count(self):
        return 4

    def waypoint_x(self, number):
        return 10.0 * number

    waypoint_y = waypoint_x

    def ignore(self, *arguments):
        pass

    move_to = cancel_move = cancel_anim = play_anim = chase_player = broadcast = ignore


class HandwrittenGuard:
    def __init__(self, world, search_frames):
        self.world, self.search_frames = world, search_frames
        self.wp, self.suspicion, self.last_x, self.last_y, self.timer = 0, 0.0, 0.0, 0.0, 0
        self.gain, self.sight, self.drain = 2.0, 150.0, 0.2
        self.state = None
        self.go("Walk")

    def go(self, state):
        world = self.world
        if self.state in ("Walk", "Investigate", "Chase"):
            world.cancel_move()
        elif self.state == "Attack":
            world.attackers -= 1
            world.cancel_anim()
        self.state = state
        if state == "Walk":
            world.move_to(world.waypoint_x(self.wp), world.waypoint_y(self.wp))
        elif state == "Pause":
            self.timer = 60
        elif state == "Investigate":
            world.move_to(self.last_x, self.last_y)
        elif state == "Search":
            self.timer = self.search_frames
        elif state == "Chase":
            world.chase_player()
            world.broadcast("alert", {"x": self.last_x, "y": self.last_y})
        else:
            world.attackers += 1
            world.play_anim("swing")

    def send(self, event):
        state = self.state
        if event == "arrived" and state == "Walk":
            self.go("Pause")
        elif event == "arrived" and state == "Investigate":
            self.go("Chase" if self.suspicion >= 1 else "Search")
        elif event == "anim_done" and state == "Attack":
            self.go("Chase")
            if self.world.distance() < 30 and self.world.attackers < 2:
                self.go("Attack")

    def tick(self):
        state, world = self.state, self.world
        if state == "Walk":
            if self.suspicion >= 0.4:
                self.go("Investigate")
        elif state == "Pause":
            self.timer -= 1
            if self.suspicion >= 0.4:
                self.go("Investigate")
            elif self.timer == 0:
                self.wp = (self.wp + 1) % world.waypoint_count()
                self.go("Walk")
        elif state == "Investigate":
            if self.suspicion >= 1:
                self.go("Chase")
        elif state == "Search":
            self.timer -= 1
            if self.suspicion >= 1:
                self.go("Chase")
            elif self.timer == 0:
                self.go("Walk")
        elif state == "Chase":
            if world.distance() < 30 and world.attackers < 2:
                self.go("Attack")
            elif self.suspicion < 0.6:
                self.go("Investigate")
        if world.sees_player():
            suspicion = self.suspicion + self.gain * (1 - world.distance() / self.sight) / 60
            self.suspicion = 0.0 if suspicion < 0.0 else 1.0 if suspicion > 1.0 else suspicion
            self.last_x = world.player_x()
            self.last_y = world.player_y()
        else:
            suspicion = self.suspicion - self.drain / 60
            self.suspicion = 0.0 if suspicion < 0.0 else suspicion


def stretches():
    """The minute as runs of frames between which something happens: a count, the world, and the events."""
    cuts = sorted({*range(0, FRAMES + 1, ARRIVAL), *range(0, FRAMES, SWING), *(each[0] for each in SCRIPT)})
    for start, stop in zip(cuts, cuts[1:], strict=False):  # noqa: RUF007
        _, visible, far = [each for each in SCRIPT if each[0] <= start][-1]
        events = ["arrived"] * (stop % ARRIVAL == 0) + ["anim_done"] * (stop % SWING == 0)
        yield stop - start, visible, far, events


def patrol():
    """As many frames with no transition: the player is seen from afar in one of four."""
    return [(30, number % 4 == 0, 149.0, []) for number in range(FRAMES // 30)]


def play(guard, world, runs, note=None):
    for frames, world.visible, world.far, events in runs:
        for _ in range(frames):
            guard.tick()
        for event in events:
            guard.send(event)
        if note:
            note()


LUA = """
local World = {}
World.__index = World
function World:sees_player() return self.visible end
function World:distance() return self.far end
function World:player_x() return self.x end
function World:player_y() return self.y end
function World:waypoint_count() return 4 end
function World:waypoint_x(number) return 10.0 * number end
World.waypoint_y = World.waypoint_x
for name in ("move_to cancel_move cancel_anim play_anim chase_player broadcast"):gmatch("%S+") do
    World[name] = function() end
end

local Hand = {}
Hand.__index = Hand
function Hand.new(world)
    local self = setmetatable({
        world = world, wp = 0, suspicion = 0.0, last_x = 0.0, last_y = 0.0, timer = 0,
        gain = 2.0, sight = 150.0, drain = 0.2,
    }, Hand)
    self:go("Walk")
    return self
end
function Hand:states() return {self.state} end
function Hand:go(state)
    local world, old = self.world, self.state
    if old == "Walk" or old == "Investigate" or old == "Chase" then world:cancel_move()
    elseif old == "Attack" then world.attackers = world.attackers - 1 world:cancel_anim() end
    self.state = state
    if state == "Walk" then world:move_to(world:waypoint_x(self.wp), world:waypoint_y(self.wp))
    elseif state == "Pause" then self.timer = 60
    elseif state == "Investigate" then world:move_to(self.last_x, self.last_y)
    elseif state == "Search" then self.timer = SEARCH_FRAMES
    elseif state == "Chase" then
        world:chase_player()
        world:broadcast("alert", {x = self.last_x, y = self.last_y})
    else world.attackers = world.attackers + 1 world:play_anim("swing") end
end
function Hand:send(event)
    local state = self.state
    if event == "arrived" and state == "Walk" then self:go("Pause")
    elseif event == "arrived" and state == "Investigate" then
        self:go(self.suspicion >= 1 and "Chase" or "Search")
    elseif event == "anim_done" and state == "Attack" then
        self:go("Chase")
        if self.world:distance() < 30 and self.world.attackers < 2 then self:go("Attack") end
    end
end
function Hand:tick()
    local state, world = self.state, self.world
    if state == "Walk" then
        if self.suspicion >= 0.4 then self:go("Investigate") end
    elseif state == "Pause" then
        self.timer = self.timer - 1
        if self.suspicion >= 0.4 then self:go("Investigate")
        elseif self.timer == 0 then self.wp = (self.wp + 1) % world:waypoint_count() self:go("Walk") end
    elseif state == "Investigate" then
        if self.suspicion >= 1 then self:go("Chase") end
    elseif state == "Search" then
        self.timer = self.timer - 1
        if self.suspicion >= 1 then self:go("Chase") elseif self.timer == 0 then self:go("Walk") end
    elseif state == "Chase" then
        if world:distance() < 30 and world.attackers < 2 then self:go("Attack")
        elseif self.suspicion < 0.6 then self:go("Investigate") end
    end
    if world:sees_player() then
        local suspicion = self.suspicion + self.gain * (1 - world:distance() / self.sight) / 60
        self.suspicion = suspicion < 0.0 and 0.0 or suspicion > 1.0 and 1.0 or suspicion
        self.last_x = world:player_x()
        self.last_y = world:player_y()
    else
        local suspicion = self.suspicion - self.drain / 60
        self.suspicion = suspicion < 0.0 and 0.0 or suspicion
    end
end

-- A crowd, as in a game. LuaJIT would keep one guard's whole state in registers.
local function minute(class, crowd, seen)
    local world, guards = setmetatable({attackers = -100, x = 3.0, y = 4.0}, World), {}
    for number = 1, crowd do guards[number] = class.new(world) end
    local start = os.clock()
    for _, run in ipairs(RUNS) do
        world.visible, world.far = run[2], run[3]
        for _ = 1, run[1] do
            for number = 1, crowd do guards[number]:tick() end
        end
        for _, event in ipairs(run[4]) do
            for number = 1, crowd do guards[number]:send(event) end
        end
        if seen then seen[#seen + 1] = guards[1]:states()[1] end
    end
    return os.clock() - start
end

local classes, best, seen = {dofile("npc.lua"), Hand}, {math.huge, math.huge}, {{}, {}}
for number, class in ipairs(classes) do minute(class, 1, seen[number]) end
assert(table.concat(seen[1], " ") == table.concat(seen[2], " "))
for _ = 1, 15 do
    for number, class in ipairs(classes) do best[number] = math.min(best[number], minute(class, 30)) end
end
print(best[1], best[2])
"""
