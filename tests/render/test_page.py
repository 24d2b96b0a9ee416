"""The page in a real Chromium. With REQUIRE_BROWSER set, a missing browser is a failure."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from rivercross import BadInput, bundled_models, check, load, page, solve
from tests.known import AWKWARD, awkward, bridge

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop("the browser tests need Chromium on PATH, or in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, "--disable-quic"])


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a puzzle's page from disk. Any console error or other request fails the test."""
    trouble, tabs = [], []

    def open_page(puzzle, **options):
        path = tmp_path / f"{len(tabs)}.html"
        path.write_text(page(puzzle).html, "utf-8")
        tabs.append(tab := browser.new_page(**{"reduced_motion": "reduce", **options}))
        tab.on("console", lambda message: trouble.append(message.text))
        tab.on("pageerror", trouble.append)
        tab.on("request", lambda r: r.url == path.as_uri() or trouble.append(r.url))
        tab.goto(path.as_uri())
        return tab

    yield open_page
    for tab in tabs:
        tab.close()
    assert trouble == []


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).first.click()


def cross(tab, load, destination):
    for name in load:
        press(tab, f"Board {name}")
    press(tab, f"Cross to {destination}")


def follow_hints(tab, crossings):
    for _ in range(crossings):
        tab.locator("#hint").press("Enter")
        tab.keyboard.press("Enter")


def test_winning_the_classic_by_clicking(visit):
    puzzle = load("wolf-goat-cabbage")
    tab = visit(puzzle, reduced_motion="no-preference")
    for crossing in solve(puzzle).plan:
        cross(tab, crossing.load, crossing.destination)
    expect(tab.get_by_role("status")).to_have_text("Solved in 7 crossings. That is optimal!")
    expect(tab.locator("#best li")).to_have_count(7)
    assert check(puzzle, tab.locator("#saved").input_value()).verdict == "optimal"


def test_a_bad_crossing_is_refused_with_its_rule_and_crowd(visit):
    tab = visit(load("wolf-goat-cabbage"))
    cross(tab, ["farmer", "cabbage"], "north")
    expect(tab.get_by_role("status")).to_contain_text("the wolf eats the goat")
    expect(tab.locator(".blamed")).to_have_text(["🐺wolf", "🐐goat"])
    expect(tab.locator("#rules .broken")).to_contain_text("the wolf eats the goat")
    cross(tab, ["goat"], "north")
    expect(tab.get_by_role("status")).to_contain_text("overloaded")
    press(tab, "Put farmer ashore")
    cross(tab, [], "north")
    expect(tab.get_by_role("status")).to_contain_text("no rower")
    expect(tab.locator("#score")).to_have_text("0 crossings")


@pytest.mark.parametrize("model", bundled_models())
def test_hints_lead_to_the_optimum_on_every_model_by_keyboard(visit, model):
    puzzle = load(model)
    best, tab = solve(puzzle), visit(puzzle, viewport={"width": 360, "height": 740})
    follow_hints(tab, best.crossings)
    expect(tab.get_by_role("status")).to_contain_text(f"Solved in {best.crossings} crossings")
    assert check(puzzle, tab.locator("#saved").input_value()).verdict == "optimal"
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_detour_by_touch_then_undo_and_reset(visit):
    tab = visit(load("missionaries"), has_touch=True)
    for destination in ("right", "left"):
        for name in ("Board cannibal", f"Cross to {destination}"):
            tab.get_by_role("button", name=name).first.tap()
    follow_hints(tab, 11)
    expect(tab.get_by_role("status")).to_have_text(
        "Solved in 13 crossings. The optimum: 11 crossings."
    )
    press(tab, "Undo")
    expect(tab.locator("#score")).to_have_text("12 crossings")
    press(tab, "Reset")
    expect(tab.locator("#score")).to_have_text("0 crossings")


def test_watching(visit):
    tab = visit(bridge([1, 2, 5, 10.5]))
    tab.clock.install()
    for name in ("Watch a solution", "Step forward", "Step forward", "Step back"):
        press(tab, name)
    expect(tab.locator("#score")).to_have_text("1 crossing, time 2")
    tab.get_by_role("slider").fill("3")
    press(tab, "Play")
    expect(tab.locator("#run")).to_have_text("Pause")
    tab.clock.run_for(5000)
    expect(tab.locator("#score")).to_have_text("5 crossings, time 17.5")
    expect(tab.locator("#run")).to_have_text("Play")


def test_clicking_a_state_goes_there(visit):
    tab = visit(load("wolf-goat-cabbage"))
    press(tab, "south: goat | north (boat): farmer, wolf, cabbage")
    expect(tab.locator("#score")).to_have_text("5 crossings")
    expect(tab.get_by_role("group", name="south", exact=True).locator(".token")).to_have_count(1)


def test_an_impossible_puzzle_can_be_played_and_says_why(visit):
    tab = visit(load("missionaries", {"n": 4}))
    cross(tab, ["cannibal", "cannibal"], "right")
    press(tab, "Hint")
    expect(tab.get_by_role("status")).to_contain_text("out of reach")
    expect(tab.locator("#why")).to_contain_text("3 seats: solved in 9 crossings")
    unsafe = visit(load("missionaries-with-margin", {"m": 2}))
    expect(unsafe.get_by_role("status")).to_contain_text("The start is unsafe: the margin")


def test_a_limit_is_kept(visit):
    tab = visit(bridge([1, 2, 5, 10], limit=17))
    cross(tab, ["p0", "p3"], "right")
    press(tab, "Hint")
    expect(tab.get_by_role("status")).to_contain_text("out of reach")
    cross(tab, ["p3"], "left")
    expect(tab.get_by_role("status")).to_contain_text("passes the limit of 17")


def test_a_large_puzzle_is_watch_only(visit):
    tab = visit(load("jealous-couples", {"n": 20, "seats": 4}))
    expect(tab.locator("#mode-play")).to_be_hidden()
    tab.get_by_role("slider").fill("37")
    expect(tab.get_by_role("group", name="right", exact=True).locator(".token")).to_have_count(40)


def test_a_huge_puzzle_is_refused():
    with pytest.raises(BadInput, match="the limit is a plan of 5,000 crossings"):
        page(load("missionaries", {"n": 3000, "seats": 4}))


def test_markup_shows_as_text(visit):
    puzzle = awkward()
    tab = visit(puzzle)
    assert tab.title() == tab.locator("h1").text_content() == puzzle.title
    assert tab.locator("#description").text_content() == puzzle.description
    assert tab.locator(".token").all_text_contents() == [f"<u>{name}" for name in AWKWARD]
    follow_hints(tab, solve(puzzle).crossings)
    assert tab.locator("b, i, u, img").count() == 0
    assert check(puzzle, tab.locator("#saved").input_value()).verdict == "optimal"


def test_dark_mode_reduced_motion_and_accessible_names(visit):
    def style(tab, selector, name):
        return tab.locator(selector).evaluate(f"e => getComputedStyle(e).{name}")

    calm = visit(load("missionaries"), color_scheme="dark")
    lively = visit(load("missionaries"), color_scheme="light", reduced_motion="no-preference")
    assert style(calm, "body", "backgroundColor") != style(lively, "body", "backgroundColor")
    assert style(calm, "#boat", "transitionDuration") == "0s"
    assert style(lively, "#boat", "transitionDuration") != "0s"
    for mode in ("Play it", "Watch a solution"):
        press(calm, mode)
        for control in calm.get_by_role("button").or_(calm.get_by_role("slider")).all():
            expect(control).not_to_have_accessible_name("")
