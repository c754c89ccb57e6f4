"""Every public name has an example, and every example runs."""

import doctest
import inspect
import warnings
from pathlib import Path

import candycorn
import numpy as np
import pytest


def public():
    yield "candycorn", candycorn
    for name in candycorn.__all__:
        value = getattr(candycorn, name)
        yield name, value
        for member, inner in vars(value).items() if inspect.isclass(value) else ():
            is_ours = isinstance(inner, property | classmethod) or inspect.isfunction(inner)
            if is_ours and not member.startswith("_"):
                yield f"{name}.{member}", getattr(value, member)


def run(name, text):
    test = doctest.DocTestParser().get_doctest(
        text, {"candycorn": candycorn, "np": np}, name, "", 0
    )
    with warnings.catch_warnings():
        failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted and not failed


@pytest.mark.parametrize(("name", "value"), list(public()))
def test_a_docstrings_example_runs(name, value):
    run(name, value.__doc__)


@pytest.mark.parametrize("page", ["python.md", "other-libraries.md", "routes.md"])
def test_the_manual_runs(page):
    text = (Path(__file__).parents[2] / "docs" / page).read_text()
    run(page, text.replace("```", ""))
