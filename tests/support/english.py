"""Finds English that a reader would see or hear in a page or a template."""

import re
from html.parser import HTMLParser

from django.template.base import Lexer, TokenType

SPOKEN = {"alt", "title", "placeholder", "aria-label", "aria-valuetext", "hx-confirm", "data-label"}
SILENT = {"script", "style", "code", "kbd", "textarea"}
VOID = {"meta", "link", "input", "img", "br", "hr", "source", "wbr"}
# Slots that scripts fill in, addresses, ids and masked hashes.
NOT_WORDS = re.compile(r"\{\w+\}|\S*(://|@|\.example\.)\S+|\b(?=\w*\d)\w+\b|\S+\*{6,}", re.ASCII)
WORD = re.compile(r"[A-Za-z]{2,}")
WORDY_ARGUMENT = re.compile(r"""\b(?:label|heading|question|about|reason|title)=["']([^"']+)""")


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self.silent_in = [], []

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        exempt = attrs.get("translate") == "no" or (attrs.get("lang") == "en" and tag != "html")
        if self.silent_in or exempt or tag in SILENT:
            if tag not in VOID:
                self.silent_in.append(tag)
            return
        self.texts += [value for name, value in attrs.items() if name in SPOKEN and value]
        if tag == "input" and attrs.get("type") in ("submit", "button"):
            self.texts.append(attrs.get("value") or "")
        name = attrs.get("name") or attrs.get("property") or ""
        if tag == "meta" and name.endswith(("description", "title", ":alt")):
            self.texts.append(attrs["content"])

    def handle_endtag(self, tag):
        if self.silent_in and self.silent_in[-1] == tag:
            self.silent_in.pop()

    def handle_data(self, data):
        if not self.silent_in:
            self.texts.append(data)


def in_page(html, allowed=()):
    """The texts that hold a word of Latin letters, other than those allowed."""
    reader = _Reader()
    reader.feed(html)
    reader.close()
    return [
        " ".join(text.split())
        for text in reader.texts
        if set(WORD.findall(NOT_WORDS.sub(" ", text))) - set(allowed)
    ]


def in_template(source):
    """The same, for the texts that no translation tag holds."""
    source = re.sub(r"{% block (bodyclass|coltype) %}[^{]*", "", source)
    kept, arguments, until = [], [], None
    for token in Lexer(source).tokenize():
        name = token.contents.partition(" ")[0] if token.token_type is TokenType.BLOCK else ""
        if until:
            until = None if name == until else until
        elif name in ("blocktranslate", "comment"):
            until = f"end{name}"
        else:
            kept.append(token.contents if token.token_type is TokenType.TEXT else " ")
            arguments += WORDY_ARGUMENT.findall(token.contents) if name else []
    return in_page("".join(kept)) + arguments
