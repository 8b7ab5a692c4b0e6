import os
import shutil

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ("gpu", "quic", "background-networking", "component-update", "sync")

pytestmark = pytest.mark.skipif(not (CHROMIUM or os.getenv("CI")), reason="there is no chromium")


@pytest.fixture(scope="module")
def opened():
    """Opens a folder's report on a phone's screen, and sees that it asks for nothing else."""
    from playwright.sync_api import sync_playwright

    assert CHROMIUM, "chromium is not on PATH"
    with sync_playwright() as playwright:
        flags = [f"--disable-{name}" for name in QUIET]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)

        def open_report(folder):
            # Without its content policy, the page must be harmless by itself.
            screen = {"width": 360, "height": 700}
            page = browser.new_page(viewport=screen, bypass_csp=True, offline=True)
            address, requests = (folder / "report.html").as_uri(), []
            page.on("request", lambda request: requests.append(request.url))
            page.goto(address)
            assert requests == [address]
            return page

        yield open_report
        browser.close()


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def test_the_lectures_page_is_laid_out(opened, lecture):
    page = opened(lecture)
    assert not overflows(page)
    page.set_viewport_size({"width": 1280, "height": 800})
    assert not overflows(page)
    assert page.locator("h2").all_inner_texts()[:2] == ["The argument", "Errata"]
    assert page.locator(".formula code").count() == 0
    above, below = (
        page.locator("mfrac").first.locator("> *").nth(i).bounding_box() for i in (0, 1)
    )
    assert 0 < above["height"] <= below["y"] - above["y"]
    pictures = [each.bounding_box() for each in page.locator("figure svg").all()]
    assert len(pictures) == 6 and all(box["height"] > 200 for box in pictures)


def test_hostile_text_is_inert(opened, hostile):
    page = opened(hostile)
    assert page.evaluate("window.struck") is None and not overflows(page)
    assert page.locator("script, img, main [style], math [href], math [class]").count() == 0
    assert page.locator("article").count() == 7
    assert "<script>window.struck=1</script>" in page.locator("math").first.text_content()
    statement = page.locator("article.erratum dd p").first.inner_text()
    assert "<script>" in statement and "{{ 7 * 7 }}" in statement and r"\ud800" in statement
