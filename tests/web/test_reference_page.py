"""The reference, in a browser."""


def test_back_returns_through_searches_and_topics(server, gm, screen):
    laptop = screen(server.link)
    box = laptop.page.get_by_label("Search")
    laptop.visit("/reference")
    laptop.press("knockback", "#topic")
    laptop.sees("Working out knockback", "#topic")
    box.press_sequentially("blocking")
    laptop.sees('See also, for "blocking"', "#topic")
    laptop.press("dodge", "#topic")
    laptop.sees("A Dodge raises your DCV", "#topic")

    laptop.page.go_back()
    laptop.sees("A Block stops", "#topic")
    assert box.input_value() == "blocking"
    laptop.page.go_back()
    laptop.sees("Working out knockback", "#topic")
    assert box.input_value() == ""
    laptop.page.go_back()
    laptop.sees("Hero System rules", "#topic")


def test_what_is_searched_for_stays_text(server, gm, screen):
    laptop = screen(server.link)
    laptop.visit("/reference")
    laptop.page.get_by_label("Search").fill('<xyzzy> "plugh*')
    assert laptop.sees('There is no topic "<xyzzy> "plugh*"', "#topic")
