import pytest

from goap_editor.model.project import Part
from goap_editor.ui.tour.lessons import LESSONS


@pytest.fixture
def touring(new_editor):
    editor = new_editor()
    editor.click_button("Take the two-minute tour")
    editor.bench.plan_cursor.timer.setInterval(1)
    return editor


def heading(editor):
    editor.wait_for_plans()
    editor.qtbot.waitUntil(lambda: not editor.bench.plan_cursor.is_playing)
    return editor.text_of(editor.window.tour).partition(":")[0].splitlines()[0]


def add(editor, y, text):
    editor.double_click(editor.on_canvas(120, y))
    editor.type(text)


def test_doing_as_it_says_builds_the_hotel(touring):
    add(touring, 40, "Walk to restaurant\t\t\tbe-in-restaurant\n")
    assert heading(touring) == "2 of 8"
    add(touring, 200, "Cross to hotel\t\tbe-in-restaurant\tbe-in-hotel\n")
    assert heading(touring) == "3 of 8"
    touring.drag(touring.at("Cross to hotel", Part.EFFECTS), touring.at("Reach the hotel"))
    touring.plan()
    touring.press("Alt+Right")
    assert heading(touring) == "5 of 8"
    touring.press("Alt+Right")
    assert heading(touring) == "6 of 8"
    add(touring, 360, "Take a taxi\t3\t\tbe-in-hotel\n")
    touring.plan()
    assert touring.numbers() == {"Walk to restaurant": "1", "Cross to hotel": "2"}
    touring.double_click(touring.at("Take a taxi", Part.COST))
    touring.type("1")
    touring.plan()
    assert (heading(touring), touring.numbers()) == ("8 of 8", {"Take a taxi": "1"})
    touring.double_click(touring.at("Take a taxi", Part.REQUISITES))
    touring.type("has-money\n")
    touring.plan()
    assert (heading(touring), "Take a taxi" in touring.numbers()) == ("8 of 8", False)
    touring.click_button("has-money")
    touring.plan()
    assert (heading(touring), touring.numbers()) == ("That was the tour", {"Take a taxi": "1"})


def test_it_can_do_every_step_and_then_leads_the_welcome_no_more(touring, new_editor):
    for number in range(1, len(LESSONS) + 1):
        assert heading(touring) == f"{number} of 8"
        touring.click_button("Do it for me")
    assert touring.numbers() == {"Take a taxi": "1"}
    touring.click_button("End tour")
    assert not touring.window.tour.isVisible()
    assert new_editor().button("New project").property("role") == "primary"


def test_it_takes_names_of_your_own_and_finds_its_way_back_from_a_slip(touring):
    add(touring, 40, "Stroll\t\t\tfed\n")
    add(touring, 200, "Check in\t\tfed\tasleep\n")
    touring.drag(touring.at("Stroll", Part.EFFECTS), touring.at("Reach the hotel"))
    for number in range(3, 9):
        assert heading(touring) == f"{number} of 8"
        touring.click_button("Do it for me")
    assert heading(touring) == "That was the tour"
