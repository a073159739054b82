"""What the Strategies view does when the solver has lost the tree that it shows."""

from pages import press, sees, settled, with_transport
from playwright.sync_api import expect


def test_a_lost_tree_is_replaced_and_the_page_says_so_once(visit):
    page = visit("#view=strategies&game=3x3")
    sees(page, "Equivalent counts")
    with_transport(
        page,
        """const { send } = transport;
        transport.send = (route, request, signal) => {
            if (route !== "explore") return send(route, request, signal);
            transport.send = send;
            return send(route, { ...request, tree_id: "lost" }, signal);
        };""",
    )
    press(page, "1 black, 0 white")
    sees(page, "The solver had dropped the tree")
    sees(page, "27 possible.")
    settled(page)
    press(page, "1 black, 0 white")
    sees(page, "Back one")
    expect(page.get_by_text("The solver had dropped the tree")).to_have_count(0)
