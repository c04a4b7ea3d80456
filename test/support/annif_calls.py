"""Makes each call of Annif's own client against a running service, and prints what they returned as JSON."""
import json
import sys

import requests
from annif_client import AnnifClient

url, token, project, text, subject = sys.argv[1:]
client = AnnifClient(f"{url}/v1/")
admin = AnnifClient(f"{url.replace('://', f'://admin:{token}@')}/v1/")


def failure(call):
    try:
        call()
    except requests.HTTPError as error:
        return error.response.status_code
    except ValueError as error:
        return str(error)


documents = [{"text": "Notes from the allotment\nWhat we grew in a wet summer.", "subjects": [{"uri": subject, "label": "any"}]}]
answers = {
    "info": client.api_info,
    "projects": client.projects,
    "project": client.get_project(project),
    "suggest": client.suggest(project, text),
    "limited": client.suggest(project, text, limit=2),
    "sure": client.suggest(project, text, threshold=0.5),
    "none": client.suggest(project, text, limit=0),
    "batch": client.suggest_batch(project, [{"text": text, "document_id": "first"}, {"text": ""}], limit=2),
    "language": client.detect_language("The quick brown fox jumped over the lazy dog", ["fi", "en"]),
    "unknownProject": failure(lambda: client.suggest("nonesuch", text)),
    "learnWithoutToken": failure(lambda: client.learn(project, documents)),
    "learn": admin.learn(project, documents).status_code,
}
print(json.dumps(answers))
