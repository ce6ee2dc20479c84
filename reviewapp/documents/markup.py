"""XML from files that nobody has vouched for."""

from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element


def parse_xml(xml: bytes) -> Element:
    """The tree, with no entity expanded and nothing fetched."""
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    return etree.fromstring(xml, parser)
