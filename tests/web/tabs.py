"""Browser tabs that serve one test after another.

For a new tab, Chromium starts a process, fetches the page's files and compiles them, which is much
of the cost of a short test. So a tab is kept, and is cleared of all that a page leaves in it.
"""

from pages import watch
from playwright.sync_api import expect

# What these methods of a page do cannot be cleared, so a tab is closed after any of them is called.
LASTING = "add_init_script emulate_media expose_function on route set_viewport_size".split()


class Tab:
    def __init__(self, browser, home, options, faults):
        self.home, self.options, self._is_altered = home, options, False
        self.page = browser.new_context(**options).new_page()
        self._session = self.page.context.new_cdp_session(self.page)
        watch(self.page, home, faults)
        for name in LASTING:
            setattr(self.page, name, self._noting_use(getattr(self.page, name)))

    def _noting_use(self, method):
        def call(*arguments, **named):
            self._is_altered = True
            return method(*arguments, **named)

        return call

    def can_be_cleared(self):
        return not self._is_altered and self.page.context.pages == [self.page]

    def clear(self):
        # The host's error page shares the stores, and has no script that could write to them again.
        self.page.goto(f"{self.home}no-such-file")
        self.page.evaluate("localStorage.clear(); sessionStorage.clear()")
        self.page.goto("about:blank")
        self._session.send("Page.resetNavigationHistory")
        self.page.mouse.move(0, 0)


class Tabs:
    """One tab is in use at a time. A spare one waits for each host and each set of options."""

    def __init__(self, browser):
        self._browser, self._in_use, self._spares, self._faults = browser, None, [], []

    def open(self, home, link, options):
        self._leave()
        self._in_use = self._take(home, options)
        page = self._in_use.page
        page.goto(home + link)
        expect(page.locator("h1")).to_be_visible()
        return page

    def end_test(self):
        """Returns the faults of the test's pages."""
        self._leave()
        faults, self._faults[:] = self._faults[:], []
        return faults

    def _take(self, home, options):
        for tab in self._spares:
            if (tab.home, tab.options) == (home, options):
                self._spares.remove(tab)
                return tab
        return Tab(self._browser, home, options, self._faults)

    def _leave(self):
        tab, self._in_use = self._in_use, None
        if tab and tab.can_be_cleared():
            tab.clear()
            self._spares.append(tab)
        elif tab:
            tab.page.context.close()
