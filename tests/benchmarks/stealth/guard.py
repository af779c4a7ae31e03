"""The guard by hand in Python, and the game that it shares with the exported one."""

import time


class Game:
    def __init__(self):
        # So far below two that a whole crowd may attack.
        self.attackers, self.visible, self.far, self.x, self.y = -100, False, 400.5, 3.5, 4.5
        self.moves, self.strikes, self.asked = [], [], []

    def sees_player(self, within):
        return self.visible

    def distance(self):
        return self.far

    def player_x(self):
        return self.x

    def player_y(self):
        return self.y

    def walk_to_post(self, task, number):
        self.moves.append(task)
        self.asked.append(number)

    def move_to(self, task, x, y):
        self.moves.append(task)
        self.asked.append("move")

    def chase_player(self, task):
        self.moves.append(task)
        self.asked.append("chase")

    def strike(self, task, move):
        self.strikes.append(task)
        self.asked.append(move)

    def broadcast(self, event, fields):
        self.asked.append(event)


class Task:
    def __init__(self, guard):
        self.guard, self.cancelled = guard, False

    def done(self):
        if not self.cancelled:
            self.guard.task_done()


class HandwrittenGuard:
    def __init__(self, game, dice):
        self.game, self.dice = game, dice
        self.sight, self.gain, self.drain, self.reach, self.rest = 150.0, 2.0, 0.2, 30.0, 1.5
        self.post, self.suspicion, self.last_x, self.last_y = 0, 0.0, 0.0, 0.0
        self.state, self.task, self.timer, self.cooldown = None, None, 0.0, 0.0
        self.go("Patrol")

    def go(self, state):
        game = self.game
        if self.task:
            self.task.cancelled = True
        if self.state == "Attack":
            game.attackers -= 1
        self.state, self.task, self.timer = state, None if state == "Search" else Task(self), 0.0
        if state == "Patrol":
            game.walk_to_post(self.task, self.post)
        elif state == "Investigate":
            game.move_to(self.task, self.last_x, self.last_y)
        elif state == "Search":
            self.dice = self.dice * 48271 % 2147483647
            self.timer = 2.5 + 1.5 * self.dice / 2147483647
        elif state == "Chase":
            game.chase_player(self.task)
        else:
            game.attackers += 1
            self.cooldown = self.rest
            game.strike(self.task, "swing")

    def task_done(self):
        self.task = None
        if self.state == "Investigate":
            self.go("Search")
        elif self.state == "Attack":
            self.go("Chase")
        else:
            self.timer = 1.0 if self.state == "Patrol" else 0.25

    def advance_time(self, dt):
        game = self.game
        if self.cooldown > 0.0:
            self.cooldown -= dt
        if self.timer > 0.0:
            self.timer -= dt
            if self.timer < 1e-9:
                if self.state == "Patrol":
                    self.post = (self.post + 1) % 4
                self.go("Chase" if self.state == "Chase" else "Patrol")
        state = self.state
        if state == "Patrol":
            if self.suspicion >= 0.4:
                self.go("Investigate")
        elif state == "Chase":
            if self.cooldown < 1e-9 and game.distance() < self.reach and game.attackers < 2:
                self.go("Attack")
            elif self.suspicion < 0.6:
                self.go("Investigate")
        elif state != "Attack" and self.suspicion >= 1:
            game.broadcast("alert", {"x": self.last_x, "y": self.last_y})
            self.go("Chase")
        if game.sees_player(self.sight):
            suspicion = self.suspicion + self.gain * (1 - game.distance() / self.sight) * dt
            self.suspicion = 0.0 if suspicion < 0.0 else 1.0 if suspicion > 1.0 else suspicion
            self.last_x = game.player_x()
            self.last_y = game.player_y()
        else:
            suspicion = self.suspicion - self.drain * dt
            self.suspicion = 0.0 if suspicion < 0.0 else suspicion


def play(game, clocks, minute):
    """Gives each of `clocks` its frames, and returns the seconds that this took."""
    start = time.process_time()
    for frames, game.visible, game.far, moved, struck in minute:
        for _ in range(frames):
            for each in clocks:
                each.advance_time(1 / 60)
        finished = []
        if moved:
            finished, game.moves = game.moves, []
        if struck:
            finished, game.strikes = finished + game.strikes, []
        for task in finished:
            task.done()
    return time.process_time() - start
