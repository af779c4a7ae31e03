import pytest


@pytest.mark.parametrize(
    "system",
    [
        ((3, 11), "win-amd64"),
        ((3, 13), "macosx-10.13-universal2", (12, 7)),
        ((3, 14), "macosx-10.15-universal2", (13, 0)),
        ((3, 15), "macosx-11.0-arm64", (26, 1)),
        ((3, 11), "macosx-10.9-x86_64", (10, 16)),
        ((3, 12), "linux-x86_64", (2, 28)),
        ((3, 14), "linux-aarch64", (2, 39)),
    ],
)
def test_a_system_with_every_wheel_has_no_obstacle(script, system):
    systems = script("supported_systems")
    assert systems.obstacle(systems.System(*system)) is None


@pytest.mark.parametrize(
    ("system", "said"),
    [
        (((3, 9), "win-amd64"), "needs Python 3.11 or later, not 3.9"),
        (((3, 14), "win-amd64", (), True), "free-threaded"),
        (((3, 13), "win-arm64"), "Windows on Arm. Get the Windows installer (64-bit)"),
        (((3, 13), "win32"), "32-bit Python. Get the Windows installer (64-bit)"),
        (((3, 12), "macosx-11.0-arm64", (11, 7)), "macOS 12 or later, and this computer has macOS 11.7"),
        (((3, 14), "macosx-11.0-arm64", (12, 7)), "Install Python 3.13"),
        (((3, 15), "macosx-11.0-arm64", (13, 6)), "Install Python 3.14"),
        (((3, 14), "linux-x86_64", (2, 31)), "Install Python 3.13"),
        (((3, 12), "linux-x86_64", (2, 17)), "GNU C library 2.28 or later"),
        (((3, 12), "linux-aarch64", (2, 36)), "GNU C library 2.39 or later"),
        (((3, 12), "linux-x86_64"), "only for Linux with the GNU C library"),
        (((3, 12), "linux-armv7l", (2, 41)), "on x86-64 or 64-bit Arm"),
    ],
)
def test_an_obstacle_names_what_would_do(script, system, said):
    systems = script("supported_systems")
    assert said in systems.obstacle(systems.System(*system))


def test_the_system_that_runs_the_tests_has_no_obstacle(script):
    systems = script("supported_systems")
    assert systems.obstacle(systems.this_system()) is None


def test_the_start_script_stops_before_it_makes_anything(script, monkeypatch, tmp_path):
    monkeypatch.setattr(script("preparation"), "ENVIRONMENT", tmp_path / "env")
    monkeypatch.setattr("sysconfig.get_platform", lambda: "win-arm64")
    with pytest.raises(SystemExit, match=r"(?s)Windows on Arm.*Nothing was installed"):
        script("start").main([])
    assert list(tmp_path.iterdir()) == []
