import shutil
from pathlib import Path

import pytest

from fourten_bot.settings import Settings, SetupError, load_settings

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_environment_beats_dotenv_which_beats_toml(monkeypatch):
    Path("fourten.toml").write_text(
        'key_prefix="t:"\ncommand_group="t"\ndiscord_token="t"\npictures=false'
    )
    Path(".env").write_bytes(
        b"\xef\xbb\xbfDISCORD_TOKEN=d \r\nFOURTEN_KEY_PREFIX=d:\r\nOTHER=1\r\n"
    )
    monkeypatch.setenv("FOURTEN_KEY_PREFIX", "e:")
    monkeypatch.setenv("REDIS_URL", "")
    settings = load_settings()
    assert (settings.key_prefix, settings.command_group, settings.pictures) == ("e:", "t", False)
    assert settings.discord_token.get_secret_value() == "d" and settings.redis_url is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("picturs = false", "picturs"),
        ("pictures = ", "not valid TOML"),
        ("log_level = 3", "LOG_LEVEL"),
    ],
)
def test_a_bad_file_names_its_fault(text, cause):
    Path("fourten.toml").write_text(text)
    with pytest.raises(SetupError, match=cause):
        load_settings()


def test_the_example_files_and_the_manual_cover_every_setting():
    shutil.copy(ROOT / "config/fourten.toml", "fourten.toml")
    shutil.copy(ROOT / "config/example.env", ".env")
    assert load_settings().key_prefix == "fourten:"
    for path in ("config/fourten.toml", "docs/settings.md"):
        text = (ROOT / path).read_text().lower()
        assert [name for name in Settings.model_fields if name not in text] == []


@pytest.mark.parametrize(
    ("line", "ids"),
    [("", None), ("=0", [0]), ("=2", [2]), ('="3, 0-1,1"', [0, 1, 3]), ("=[1, 3]", [1, 3])],
)
def test_shards_are_a_number_a_range_or_a_list(line, ids):
    Path("fourten.toml").write_text(f"discord_shard_count=4\n{line and 'discord_shard_ids'}{line}")
    assert load_settings().shard_ids == ids


@pytest.mark.parametrize(
    ("env", "cause"),
    [
        ({"DISCORD_SHARD_IDS": "0"}, "needs a DISCORD_SHARD_COUNT"),
        ({"DISCORD_SHARD_IDS": "1,2", "DISCORD_SHARD_COUNT": "2"}, "above each"),
        ({"DISCORD_SHARD_IDS": "3-1"}, "DISCORD_SHARD_IDS: it must be like"),
        ({"TELEGRAM_WEBHOOK_URL": "http://127.0.0.1/t"}, "needs TELEGRAM_WEBHOOK_SECRET"),
        ({"TELEGRAM_WEBHOOK_SECRET": "hunter2!"}, "TELEGRAM_WEBHOOK_SECRET: it must"),
        ({"FOURTEN_PORT": "70000"}, "FOURTEN_PORT"),
        ({"FOURTEN_PLAYER_REQUESTS_PER_SECOND": "nan"}, "FOURTEN_PLAYER_REQUESTS_PER_SECOND"),
    ],
)
def test_a_bad_setting_for_several_processes_is_named(monkeypatch, env, cause):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(SetupError, match=cause) as raised:
        load_settings()
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("name", "line"), [("fourten.toml", "pictures = false"), (".env", "FOURTEN_PICTURES=false")]
)
def test_a_file_with_a_byte_order_mark_is_read(tmp_path, monkeypatch, name, line):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text(line, "utf-8-sig")
    assert load_settings().pictures is False
