import pytest

from fourten_bot.chat.refusal import RefusalError
from fourten_bot.parsing.zones import read_zone
from tests.bot.table import GROUP


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("Paris, France", "Europe/Paris"),
        ("Sydney Australia", "Australia/Sydney"),
        ("South Korea", "Asia/Seoul"),
        ("Pacific Standard Time", "America/Los_Angeles"),
        ("India Standard Time", "Asia/Kolkata"),
        ("Barcelona", "Europe/Madrid"),
        ("Leipzig, Germany", "Europe/Berlin"),
        ("UTC−5", "UTC-05:00"),
    ],
)
def test_zones_as_people_give_them(text, zone):
    assert read_zone(text) == zone


def test_a_city_is_not_taken_for_its_namesake_in_another_country():
    with pytest.raises(RefusalError):
        read_zone("London, Canada")


@pytest.mark.parametrize(
    ("options", "cause"), [("9am Berlin easy", "Only easy"), ("9am Berlin weekly", "“weekly”")]
)
async def test_the_zone_is_not_blamed_for_another_option(table, options, cause):
    text = (await table.seat("Ann", GROUP).say(f"/daily setup {options}")).text
    assert cause in text and "do not know the time zone" not in text
