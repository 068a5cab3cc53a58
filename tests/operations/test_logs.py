import json
import logging
import subprocess
import sys

import pytest

from fourten_bot.runtime.logs import JsonFormatter
from fourten_bot.settings import Settings

TEXT = "my private words"


@pytest.fixture
def logged(caplog):
    """The last record as the bot would write it."""
    settings = Settings(telegram_token="1:secret", redis_url="redis://:hunter%402@127.0.0.1")
    return lambda: JsonFormatter(settings).format(caplog.records[-1])


def test_no_token_or_password_reaches_a_line(logged):
    addresses = "/bot1:secret/getMe bot1%3Asecret hunter@2 /interactions/12/aW50ZXI/callback"
    logging.getLogger("fourten_bot.x").warning("Failed: %s", OSError(addresses))
    entry = json.loads(logged())
    assert (entry["level"], entry["logger"]) == ("WARNING", "fourten_bot.x")
    assert entry["message"] == (
        "Failed: /bot[secret]/getMe bot[secret] [secret] /interactions/12/[secret]/callback"
    )


def test_a_traceback_has_its_types_and_frames_and_no_text(logged):
    try:
        try:
            int(TEXT)
        except ValueError as error:
            raise RuntimeError(TEXT) from error
    except RuntimeError:
        logging.getLogger("fourten_bot.x").exception("It failed")
    chain = json.loads(logged())["exceptions"]
    assert [each["type"] for each in chain] == ["RuntimeError", "ValueError"]
    assert "in test_a_traceback" in chain[0]["frames"][0] and "private" not in logged()


@pytest.mark.parametrize(
    ("logger", "given", "message"),
    [
        ("telegram.Bot", ("Bad data: %r after %.1f s", TEXT, 2), "Bad data: ... after 2.0 s"),
        ("asyncio", (f"Never retrieved\nfuture: <Task {TEXT}>",), "Never retrieved"),
        ("asyncio", (f"Exception in callback send({TEXT})",), "Exception in callback send"),
        ("fourten_bot", ("No: %s", OSError(f'can\'t parse "{TEXT}"')), "No: can't parse ..."),
    ],
)
def test_what_a_library_quotes_is_left_out(logged, logger, given, message):
    logging.getLogger(logger).error(*given)
    assert json.loads(logged())["message"] == message


def test_a_crash_is_one_line_like_the_rest(tmp_path):
    program = (
        "from fourten_bot.runtime.logs import Settings, start_logging; "
        f"start_logging(Settings()); int({TEXT!r})"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, cwd=tmp_path, timeout=60
    )
    assert json.loads(done.stderr)["exceptions"][0]["type"] == "ValueError"
    assert done.returncode == 1 and "private" not in done.stderr
