"""Runs one of GROBID's clients on a PDF, and prints what it returns as JSON. Usage: CLIENT SERVER_URL PDF"""
import json
import sys
from pathlib import Path

name, server, pdf = sys.argv[1:]


def official_client():
    from grobid_client.grobid_client import GrobidClient

    client = GrobidClient(grobid_server=server)
    folder = Path(pdf).parent
    client.process("processFulltextDocument", str(folder), n=1, tei_coordinates=True, json_output=True, markdown_output=True)
    in_memory = client.process_documents("processHeaderDocument", [Path(pdf).read_bytes()], n=1)
    return {
        "json": json.loads(next(folder.glob("*.json")).read_text(encoding="utf-8")),
        "markdown": next(folder.glob("*.md")).read_text(encoding="utf-8"),
        "statuses": [status for _, status, _ in in_memory],
    }


def langchain():
    from langchain_community.document_loaders.blob_loaders import Blob
    from langchain_community.document_loaders.parsers import GrobidParser

    def documents(by_sentence):
        parser = GrobidParser(segment_sentences=by_sentence, grobid_server=f"{server}/api/processFulltextDocument")
        return [document.metadata for document in parser.parse(Blob.from_path(pdf))]

    return {"paragraphs": documents(False), "sentences": documents(True)}


def tei_xml():
    import grobid_tei_xml
    import requests

    reply = requests.post(f"{server}/api/processFulltextDocument", files={"input": Path(pdf).read_bytes()}, timeout=60)
    return grobid_tei_xml.parse_document_xml(reply.text).to_dict()


result = {"official": official_client, "langchain": langchain, "tei-xml": tei_xml}[name]()
# The official client prints its progress, so the result is the last line.
print("\n" + json.dumps(result))
