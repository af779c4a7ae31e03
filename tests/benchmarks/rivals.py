"""One small nested guard, written for each Python statechart library and by hand.

Each function gives a `send(event)` and a function that tells the innermost state. With `counting`, `hit`
has a guard and an action.
"""

from tests.support.charts import build

ROUND = ("see", "reach", "hit", "hit", "miss", "lose", "rest", "wake")
STATES = ["Chase", "Attack", "Attack", "Attack", "Chase", "Patrol", "Sleep", "Patrol"]


def chart(counting):
    return build(
        "Calm/Patrol Calm/Sleep Combat/Chase Combat/Attack",
        "Calm -> Combat: see",
        "Combat -> Calm: lose",
        "Patrol -> Sleep: rest",
        "Sleep -> Patrol: wake",
        "Chase -> Attack: reach",
        "Attack -> Chase: miss",
        "Attack -> Attack: hit" + (" [hits >= 0] / hits += 1" if counting else ""),
        variables=[{"name": "hits"}],
    )


class Handwritten:
    def __init__(self, counting):
        self.state, self.hits, self.counting = "Patrol", 0, counting

    def send(self, event):
        state = self.state
        if state == "Patrol" or state == "Sleep":
            if event == "see":
                self.state = "Chase"
            elif event == "rest" and state == "Patrol":
                self.state = "Sleep"
            elif event == "wake" and state == "Sleep":
                self.state = "Patrol"
            else:
                return False
        elif event == "lose":
            self.state = "Patrol"
        elif state == "Chase" and event == "reach":
            self.state = "Attack"
        elif state == "Attack" and event == "miss":
            self.state = "Chase"
        elif state == "Attack" and event == "hit":
            if self.counting and self.hits >= 0:
                self.hits += 1
        else:
            return False
        return True


def by_hand(counting):
    guard = Handwritten(counting)
    return guard.send, lambda: guard.state


def with_xstate_statemachine(counting):
    from xstate_statemachine import MachineLogic, SyncInterpreter, create_machine

    def count(interpreter, context, event, action):
        context["hits"] += 1

    hit = {"target": "Attack", **({"guard": "alive", "actions": "count"} if counting else {})}
    calm = {"Patrol": {"on": {"rest": "Sleep"}}, "Sleep": {"on": {"wake": "Patrol"}}}
    combat = {"Chase": {"on": {"reach": "Attack"}}, "Attack": {"on": {"miss": "Chase", "hit": hit}}}
    states = {
        "Calm": {"initial": "Patrol", "on": {"see": "Combat"}, "states": calm},
        "Combat": {"initial": "Chase", "on": {"lose": "Calm"}, "states": combat},
    }
    logic = MachineLogic(
        actions={"count": count}, guards={"alive": lambda context, event: context["hits"] >= 0}
    )
    machine = create_machine(
        {"id": "npc", "initial": "Calm", "context": {"hits": 0}, "states": states}, logic=logic
    )
    running = SyncInterpreter(machine).start()
    return running.send, lambda: next(iter(running.current_state_ids)).rpartition(".")[2]


def with_transitions(counting):
    from transitions.extensions import HierarchicalMachine

    model = Handwritten(counting)

    def count():
        model.hits += 1

    states = [
        {"name": "Calm", "children": ["Patrol", "Sleep"], "initial": "Patrol"},
        {"name": "Combat", "children": ["Chase", "Attack"], "initial": "Chase"},
    ]
    arrows = [
        ["see", "Calm", "Combat"],
        ["lose", "Combat", "Calm"],
        ["rest", "Calm_Patrol", "Calm_Sleep"],
        ["wake", "Calm_Sleep", "Calm_Patrol"],
        ["reach", "Combat_Chase", "Combat_Attack"],
        ["miss", "Combat_Attack", "Combat_Chase"],
    ]
    machine = HierarchicalMachine(
        model, states=states, transitions=arrows, initial="Calm", auto_transitions=False
    )
    extra = {"conditions": lambda: model.hits >= 0, "after": count} if counting else {}
    machine.add_transition("hit", "Combat_Attack", "Combat_Attack", **extra)
    return model.trigger, lambda: model.state.rpartition("_")[2]


def with_sismic(counting):
    from sismic.interpreter import Interpreter
    from sismic.model import BasicState, CompoundState, Statechart, Transition

    drawn = Statechart("npc", preamble="hits = 0")
    drawn.add_state(CompoundState("root", initial="Calm"), None)
    for parent, children in (("Calm", ("Patrol", "Sleep")), ("Combat", ("Chase", "Attack"))):
        drawn.add_state(CompoundState(parent, initial=children[0]), "root")
        for child in children:
            drawn.add_state(BasicState(child), parent)
    own = chart(counting)
    for arrow in own.transitions.values():
        ends = (own.states[key].name for key in (arrow.source, *arrow.targets))
        action = arrow.actions[0].text if arrow.actions else None
        drawn.add_transition(Transition(*ends, arrow.trigger, arrow.guard or None, action))
    running = Interpreter(drawn, ignore_contract=True)
    running.execute()
    return lambda event: running.queue(event).execute_once(), lambda: running.configuration[-1]


def with_python_statemachine(counting):
    from statemachine import State, StateChart

    class Guard(StateChart):
        hits = 0

        class Calm(State.Compound):
            Patrol, Sleep = State(initial=True), State()
            rest, wake = Patrol.to(Sleep), Sleep.to(Patrol)

        class Combat(State.Compound):
            Chase, Attack = State(initial=True), State()
            reach, miss = Chase.to(Attack), Attack.to(Chase)
            hit = Attack.to.itself(**({"cond": "alive", "on": "count"} if counting else {}))

        see, lose = Calm.to(Combat), Combat.to(Calm)

        def alive(self):
            return self.hits >= 0

        def count(self):
            self.hits += 1

    running = Guard()
    return running.send, lambda: next(each.id for each in running.configuration if each.id in STATES)


LIBRARIES = {
    "xstate-statemachine": with_xstate_statemachine,
    "transitions": with_transitions,
    "sismic": with_sismic,
    "python-statemachine": with_python_statemachine,
}
