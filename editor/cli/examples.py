"""What each command's `--help` ends with."""

EXAMPLES = {
    "check": ["check characters", "check guard.chart.json --deep --strict"],
    "explore": ["explore mira.chart.json", "explore characters --seconds 10 --all"],
    "run": ["run guard.chart.json", "run guard.chart.json --seed 7 --language fr"],
    "plays": [
        "plays mira.chart.json --variable affection",
        "plays boss.chart.json --length 120 --value hit.damage=5..20 --weight stagger=0.2",
        "plays mira.chart.json --show 17",
    ],
    "test": [
        "test characters",
        "test characters --on renpy --junit results.xml",
        "test --on lua --conformance saving",
    ],
    "export": [
        "export characters --to renpy -o game",
        "export guard.chart.json --to png -o pictures",
        "export characters --to lua -o game/characters --check",
    ],
    "import": ["import guard.xlsx door.scxml -o characters"],
    "sheet": [
        "sheet export guard.chart.json lines.xlsx",
        "sheet import guard.chart.json lines.xlsx --apply",
    ],
    "translate": ["translate characters -l fr", "translate characters --check"],
    "voice": ["voice status characters", "voice script characters -o scripts --needed"],
    "diff": ["diff guard.chart.json", "diff old.chart.json new.chart.json"],
    "merge": ["merge base.chart.json ours.chart.json theirs.chart.json"],
    "setup-git": ["setup-git"],
    "follow-renames": ["follow-renames"],
}
EXIT_STATUS = "exit status: 0 fine, 1 problems found or input refused, 2 wrong call"


def epilog(command: str) -> str:
    lines = "".join(f"  cuechart {words}\n" for words in EXAMPLES[command])
    return f"examples:\n{lines}\n{EXIT_STATUS}"
