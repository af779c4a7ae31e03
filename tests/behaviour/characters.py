"""The samples."""

from tests.behaviour.case import case
from tests.support.charts import sample

GIRL = sample("horn_girl")
THANKS = "Happy | Girl: My amulet! Thank you, thank you!"
BOT = {"has_block": False, "can_take": True, "can_drop": False}

CASES = [
    case("horn_girl tells her story, then pleads", GIRL, f"""
        start => Silent
        in Sad => Silent = True
        send query => Greeted | Girl: Oh! Hello. I didn't hear you coming.
        send query => Explained | Girl: I've lost my amulet. It hung from my left horn.
        send query => Promised | Girl: Bring it back and my best honey cake is yours.
        send query => Pleading | Girl: Please, keep looking. It was my grandmother's.
        send query => Pleading | Girl: Please, keep looking. It was my grandmother's.
        send received => {THANKS}
        send query => Happy | Girl: What a fine day it has turned out to be.
        send received => Happy = False"""),
    case("horn_girl takes the amulet unasked", GIRL, f"""
        start => Silent
        send received => {THANKS}"""),
    case("date_detector notices and forgets", sample("date_detector"), """
        start => notSeen
        send date_friend => dateFirst
        send date_friend => dateSecond
        send date_other => worried
        output say_something => worried = False
        send date_friend => saySomething
        output say_something => saySomething = True
        tick 100 => saySomething
        send said_something => dateSecond
        send date_other => worried
        tick 7 => dateSecond
        tick 6 => dateSecond
        send date_friend => dateSecond = False
        tick => dateFirst
        tick 7 => notSeen"""),
    case("block_bot updates, then acts", sample("block_bot"), """
        start => walking
        tick 9 => walking
        tick => looking | take()
        tick => walking
        tick 4 => walking
        tick => laden
        answer can_drop true => laden
        tick => laden | drop()
        tick => walking
        tick 5 => looking | take()""",
        host={"answers": BOT, "commands": {"take": [["answer", "has_block", True]], "drop": [["answer", "has_block", False]]}}),
    case("monster gives one command for any distance", sample("monster"), """
        start => Waiting
        send turn distance=10.5 => Waiting | wander()
        send turn distance=10 => Waiting | approach()
        send turn distance=4 => Waiting | approach()
        send turn distance=3.5 => Waiting | hold_range()
        send turn distance=3 => Waiting | hold_range()
        send turn distance=0.1 => Waiting | approach()
        send turn distance=0 => Waiting | retreat()"""),
    case("shopkeeper sells her lantern and remembers the player", sample("shopkeeper"), """
        start => Idle
        send talk => Counter | Mabel: A new face! Welcome to Mabel's Odds and Ends.; Mabel: What can I do for you? ? Show me the lantern; Heard any news?; Goodbye
        choose 0 => Lantern | She lifts a brass lantern off its hook.; Mabel: Burns all night and never smokes.; Mabel: For you, 20 gold. You have 25, I see. ? Buy it for 20 gold; Haggle; Not today; Goodbye
        choose 1 => Lantern | You: There's a dent in it.; Mabel: So there is. You have a sharp eye.; Mabel: For you, 15 gold. You have 25, I see. ? Buy it for 15 gold; Not today; Goodbye
        choose 0 => Counter | give_item(lantern); Mabel: Sold! Keep the wick trimmed.; You have 10 gold left.; Mabel: Anything else? ? Heard any news?; Goodbye
        choose 1 => Idle | Mabel: Walk in the light, dear.
        send talk => Counter | Mabel: Back again! Is that lantern treating you well?; Mabel: What can I do for you? ? Heard any news?; Goodbye"""),
    case("town_guard resumes a conversation after a fight", sample("town_guard"), """
        start => At gate, Calm
        tick 4 => On wall, Calm
        send noise => On wall, Wary | Guard: What was that?
        send greet => Challenge, Wary | Guard: Halt! What's your business? ? I'm a trader; I live here
        choose 1 => Toll, Wary | Guard: A likely story.; Guard: The toll is 8 gold. ? Pay; Walk away
        send hit damage=3 => Fighting, Wary | Guard: To arms!
        send hit damage=1 => Fighting, Wary
        tick => Fighting, Wary | strike(2)
        send "enemy gone" => Toll, Wary | Guard: The toll is 8 gold. ? Pay; Walk away
        choose 0 => At gate, Wary | Guard: Move along.
        send hit damage=6 => Fallen (finished) | Guard: To arms!; Guard: Tell the captain I stayed."""),
]  # fmt: skip
