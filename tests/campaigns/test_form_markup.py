"""What `{% action %}` does to any form, for a browser without JavaScript."""

import pytest
from django.http import QueryDict

from campaigns.pages.form_markup import needs_enter_guard, refill

BUTTON = '<button type="submit">Save</button>'
TEXT = '<input type="text" name="name">'


@pytest.mark.parametrize(
    ("markup", "posted", "expected"),
    [
        (TEXT, 'name=\\1"><b>', '<input type="text" name="name" value="\\1&quot;&gt;&lt;b&gt;">'),
        ('<input name="a" value="old" required>', "a=", '<input name="a" value required>'),
        (
            '<input name="a"><input name="a">',
            "a=1&a=2",
            '<input name="a" value="1"><input name="a" value="2">',
        ),
        (
            '<textarea name="a">old</textarea>',
            "a=</textarea>",
            '<textarea name="a">\n&lt;/textarea&gt;</textarea>',
        ),
        (
            '<select name="a"><option value="1" selected>A<option value="2">B</select>',
            "a=2",
            '<select name="a"><option value="1">A<option value="2" selected>B</select>',
        ),
        (
            '<input type="checkbox" name="a" value="1" checked><input type="checkbox" name="b">',
            "b=on",
            '<input type="checkbox" name="a" value="1"><input type="checkbox" name="b" checked>',
        ),
    ],
)
def test_a_refused_form_is_filled_with_what_was_posted_as_text(markup, posted, expected):
    assert refill(markup, QueryDict(posted)) == expected


@pytest.mark.parametrize(
    "markup",
    ['<input name="a" id="a">', '<input type="hidden" name="a">', '<input name="unsent">'],
)
def test_other_controls_are_left_alone(markup):
    assert refill(markup, QueryDict("a=1")) == markup


@pytest.mark.parametrize(
    ("markup", "is_guarded"),
    [
        (TEXT + BUTTON, False),
        (BUTTON + BUTTON, False),
        (TEXT + BUTTON + BUTTON, True),
        ('<input type="radio" name="part">' + BUTTON, True),
        ('<input type="checkbox" name="used">' + BUTTON, True),
        ('<button type="submit" class="unseen">Save</button>' + TEXT + BUTTON, False),
    ],
)
def test_enter_sends_only_a_form_that_holds_no_choice(markup, is_guarded):
    assert needs_enter_guard(markup) == is_guarded
