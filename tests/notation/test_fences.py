import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from code9cli.notation.fences import find_fences
from support.profiles import examples


def texts(document):
    return [fence.text for fence in find_fences(document)]


@pytest.mark.parametrize(
    "document",
    [
        "!!! example\n\n    ```c9n\n    A\n    ```\n",
        '=== "Tab"\n\n    !!! note\n        ```c9n title="x"\n        A\n        ```\n',
        "!!! example\n\n\t```c9n\n\tA\n    ```\n",
        "<details>\n```c9n\nA\n```\n</details>\n",
        "Term\n:   ```c9n\n    A\n    ```\n",
        "``` { .c9n }\nA\n```",
        "```c9n{1,3}\nA\n```",
        '```c9n title="do not ignore this"\nA\n```',
        "```{code-block} c9n\n:linenos:\nA\n```\n",
        "````{note}\n```c9n\nA\n```\n````\n",
        "```sh\nnever closed\n\n```c9n\nA\n```\n",
        "~~~~sh\nnever closed\n\n```c9n\nA\n```\n",
        "- item\n  ```sh\n  never closed\n- ```c9n\n  A\n  ```\n",
        "~~~c9n ignore\nnever closed\n```c9n\nA\n```\n",
        "- item\n\n  ```c9n\nA\n  ```\n",
    ],
)
def test_whatever_a_reader_would_take_for_our_fence_is_found(document):
    assert texts(document) == ["A\n"]


@pytest.mark.parametrize(
    "info",
    ["c9n ignore", "C9N  Ignore", "c9n,ignore", "{.c9n .ignore}", 'c9n title="x" ignore', "c9ns", "c9n-x"],
)
def test_an_ignored_fence_and_another_language_are_passed_over(info):
    assert texts(f"```{info}\nA\n```\n\n```c9n\nB\n```\n") == ["B\n"]


def test_a_fence_that_is_quoted_in_a_longer_one_is_an_example():
    assert texts("````markdown\n```c9n\nA\n```\n````\n") == []


MARGINS = [
    ("", ""),
    ("  ", "  "),
    ("> ", "> "),
    (">", "> "),
    ("- ", "  "),
    ("> 1. ", ">    "),
    ("- > > ", "  > > "),
]
blocks = st.tuples(
    st.sampled_from(MARGINS),
    st.sampled_from(["```", "````", "~~~"]),
    st.sampled_from(["c9n", " C9N x", "sh", ""]),
    st.lists(
        st.sampled_from(["A", "", "  B", "> C", "- D", "``", "     ```", "a ``` b", "1. E"]), max_size=4
    ),
    st.sampled_from(["", "Prose `c9n`\n", "# Title\n\n", "\n* * *\n"]),
)


@examples(400)
@given(st.lists(blocks, max_size=4))
def test_fences_are_found_as_commonmark_finds_them(shapes):
    document = "".join(
        f"{first}{marker}{info}\n"
        + "".join(f"{(margin + line).rstrip()}\n" for line in [*lines, marker])
        + f"\n{prose}\n.\n\n"
        for (first, margin), marker, info, lines, prose in shapes
    )
    expected = [
        (token.map[0] + 1, token.content)
        for token in MarkdownIt("commonmark").parse(document)
        if token.type == "fence" and "c9n" in token.info.lower()
    ]
    assert [(fence.line, fence.text) for fence in find_fences(document)] == expected
