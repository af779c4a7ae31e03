import argparse
from importlib import import_module

import pytest

from editor.cli import COMMANDS, main


@pytest.mark.parametrize("name", COMMANDS)
def test_the_help_of_each_command_ends_with_examples_that_it_accepts(name, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([name, "--help"])
    lines = capsys.readouterr().out.splitlines()
    examples = [line.split()[2:] for line in lines if line.startswith(f"  cuechart {name}")]
    parser = argparse.ArgumentParser()
    import_module(f"editor.cli.{COMMANDS[name][0]}").add_arguments(parser)
    assert examples
    assert [parser.parse_known_args(words)[1] for words in examples] == [[]] * len(examples)
