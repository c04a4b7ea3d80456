"""Reads TEI from standard input as GROBID's Python clients do, and prints what they would find as JSON."""
import json
import sys

from bs4 import BeautifulSoup
from lxml import etree

NS = {"t": "http://www.tei-c.org/ns/1.0"}
source = sys.stdin.buffer.read()
root = etree.fromstring(source)


def texts(path):
    return [it if isinstance(it, str) else "".join(it.itertext()) for it in root.xpath(path, namespaces=NS)]


# scipdf_parser reads TEI as HTML, which drops each head element's tags, and walks the children of each section.
soup = BeautifulSoup(source, "lxml")
for name in ("abstract", "publicationstmt", "sourcedesc", "text"):
    assert soup.find(name) is not None, name
for figure in soup.find_all("figure"):
    assert figure.find("label") is not None
    assert figure.get("type") != "table" or figure.find("table") is not None
sections = soup.find("text").find_all("div", attrs={"xmlns": NS["t"]})

cited = "//t:back/t:div[@type='references']/t:listBibl/t:biblStruct[@xml:id='b0']"
print(json.dumps({
    "title": texts("//t:titleStmt/t:title[@type='main']"),
    "date": texts("//t:publicationStmt/t:date/@when"),
    "forenames": texts("//t:sourceDesc//t:author/t:persName/t:forename[@type='first']"),
    "surnames": texts("//t:sourceDesc//t:author/t:persName/t:surname"),
    "emails": texts("//t:sourceDesc//t:author/t:email"),
    "affiliations": texts("//t:sourceDesc//t:author/t:affiliation"),
    "doi": texts("//t:sourceDesc//t:idno[@type='DOI']"),
    "abstract": texts("//t:profileDesc/t:abstract/t:div/t:p"),
    "keywords": texts("//t:profileDesc//t:keywords/t:term"),
    "numbers": texts("//t:body/t:div/t:head/@n"),
    "firstChildren": [str(next(section.children)) for section in sections],
    "targets": texts("//t:body//t:ref[@type='bibr']/@target"),
    "figures": texts("//t:figure[@xml:id][t:head][t:label]/t:figDesc"),
    "footnotes": texts("//t:note[@place='foot']"),
    "cited": texts(f"{cited}/t:analytic/t:title[@level='a'] | {cited}/t:monogr/t:title[@level='j'] | {cited}//t:biblScope[@unit='volume'] | {cited}//t:date/@when"),
}))
