-- The guard of guard.py, exported and by hand. Prints the best time of each. MINUTE, DICE and CROWD are given.

local Game = {}
Game.__index = Game
function Game.new()
    return setmetatable({attackers = -100, x = 3.5, y = 4.5, moves = {}, strikes = {}, asked = {}}, Game)
end
function Game:sees_player() return self.visible end
function Game:distance() return self.far end
function Game:player_x() return self.x end
function Game:player_y() return self.y end
function Game:start(tasks, task, what)
    tasks[#tasks + 1] = task
    self.asked[#self.asked + 1] = what
end
function Game:walk_to_post(task, number) self:start(self.moves, task, ("%d"):format(number)) end
function Game:move_to(task) self:start(self.moves, task, "move") end
function Game:chase_player(task) self:start(self.moves, task, "chase") end
function Game:strike(task, move) self:start(self.strikes, task, move) end
function Game:broadcast(event) self.asked[#self.asked + 1] = event end

local Task = {}
Task.__index = Task
function Task:done()
    if not self.cancelled then self.guard:task_done() end
end

local Hand = {}
Hand.__index = Hand
function Hand.new(game)
    local self = setmetatable({
        game = game, dice = DICE, sight = 150.0, gain = 2.0, drain = 0.2, reach = 30.0, rest = 1.5,
        post = 0, suspicion = 0.0, last_x = 0.0, last_y = 0.0, timer = 0.0, cooldown = 0.0,
    }, Hand)
    self:go("Patrol")
    return self
end
function Hand:go(state)
    local game = self.game
    if self.task then self.task.cancelled = true end
    if self.state == "Attack" then game.attackers = game.attackers - 1 end
    self.state, self.timer = state, 0.0
    self.task = state ~= "Search" and setmetatable({guard = self, cancelled = false}, Task)
    if state == "Patrol" then game:walk_to_post(self.task, self.post)
    elseif state == "Investigate" then game:move_to(self.task, self.last_x, self.last_y)
    elseif state == "Search" then
        self.dice = self.dice * 48271 % 2147483647
        self.timer = 2.5 + 1.5 * self.dice / 2147483647
    elseif state == "Chase" then game:chase_player(self.task)
    else
        game.attackers, self.cooldown = game.attackers + 1, self.rest
        game:strike(self.task, "swing")
    end
end
function Hand:task_done()
    self.task = false
    if self.state == "Investigate" then self:go("Search")
    elseif self.state == "Attack" then self:go("Chase")
    else self.timer = self.state == "Patrol" and 1.0 or 0.25 end
end
function Hand:advance_time(dt)
    local game = self.game
    if self.cooldown > 0.0 then self.cooldown = self.cooldown - dt end
    if self.timer > 0.0 then
        self.timer = self.timer - dt
        if self.timer < 1e-9 then
            if self.state == "Patrol" then self.post = (self.post + 1) % 4 end
            self:go(self.state == "Chase" and "Chase" or "Patrol")
        end
    end
    local state = self.state
    if state == "Patrol" then
        if self.suspicion >= 0.4 then self:go("Investigate") end
    elseif state == "Chase" then
        if self.cooldown < 1e-9 and game:distance() < self.reach and game.attackers < 2 then self:go("Attack")
        elseif self.suspicion < 0.6 then self:go("Investigate") end
    elseif state ~= "Attack" and self.suspicion >= 1 then
        game:broadcast("alert", {x = self.last_x, y = self.last_y})
        self:go("Chase")
    end
    if game:sees_player(self.sight) then
        local suspicion = self.suspicion + self.gain * (1 - game:distance() / self.sight) * dt
        self.suspicion = suspicion < 0.0 and 0.0 or suspicion > 1.0 and 1.0 or suspicion
        self.last_x = game:player_x()
        self.last_y = game:player_y()
    else
        local suspicion = self.suspicion - self.drain * dt
        self.suspicion = suspicion < 0.0 and 0.0 or suspicion
    end
end

local function finish(game, kind)
    local tasks = game[kind]
    game[kind] = {}
    for _, task in ipairs(tasks) do task:done() end
end

-- A crowd, as in a game. LuaJIT would keep one guard's whole state in registers.
local function play(class)
    local game, guards = Game.new(), {}
    for number = 1, CROWD do guards[number] = class.new(game) end
    local start = os.clock()
    for _, stretch in ipairs(MINUTE) do
        game.visible, game.far = stretch[2], stretch[3]
        for _ = 1, stretch[1] do
            for number = 1, #guards do guards[number]:advance_time(1 / 60) end
        end
        if stretch[4] then finish(game, "moves") end
        if stretch[5] then finish(game, "strikes") end
    end
    return os.clock() - start, table.concat(game.asked, " ")
end

local classes, best, asked = {dofile("npc.lua"), Hand}, {math.huge, math.huge}, {}
for _ = 1, 15 do
    for number, class in ipairs(classes) do
        local seconds
        seconds, asked[number] = play(class)
        best[number] = math.min(best[number], seconds)
    end
end
assert(asked[1] == asked[2])
print(best[1], best[2])
