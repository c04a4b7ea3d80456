"""scikit-learn, CRFsuite and Annif, as the benchmark and the accuracy figures compare with them."""
import gzip
import json
import os
import re
import sys
import time


def records(path):
    with (gzip.open if path.endswith(".gz") else open)(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def join_text(record):
    return f"{record.get('title') or ''} {record.get('abstract') or ''}"


def svm(train):
    """Trains the baseline of is-cs."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.svm import LinearSVC

    vectorizer = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, stop_words="english", min_df=3)
    vectors = vectorizer.fit_transform(map(join_text, records(train)))
    LinearSVC(C=0.5).fit(vectors, [paper["labels"][0] for paper in records(train)])


TOKEN = re.compile(r"\w+|\S")


def token_features(text):
    """Words, shapes and affixes, with the words and shapes of three tokens on each side."""
    words = ["", "", "", *TOKEN.findall(text), "", "", ""]
    lower = [word.lower() for word in words]
    shapes = ["0" if word.isdigit() else "Aa" if word.istitle() else "A" if word.isupper() else "a" if word.isalpha() else word for word in words]
    return [
        [f"p{lower[i][:3]}", f"s{lower[i][-3:]}"]
        + [f"w{offset}{lower[i + offset]}" for offset in range(-3, 4)]
        + [f"h{offset}{shapes[i + offset]}" for offset in range(-3, 4)]
        for i in range(3, len(words) - 3)
    ]


def crf(train, test, model):
    """Prints the best time, in seconds, for tagging the test strings. Training is kept short, since it does not affect tagging speed."""
    import pycrfsuite

    trainer = pycrfsuite.Trainer("ap", {"max_iterations": 2}, verbose=False)
    for record in records(train):
        starts = [match.start() for match in TOKEN.finditer(record["text"])]
        labels = [next((label for first, end, label in record["spans"] if first <= at < end), "other") for at in starts]
        trainer.append(token_features(record["text"]), labels)
    trainer.train(model)
    tagger = pycrfsuite.Tagger()
    tagger.open(model)
    texts = [record["text"] for record in records(test)]

    def seconds():
        start = time.perf_counter()
        for text in texts:
            tagger.tag(token_features(text))
        return time.perf_counter() - start

    print(min(seconds() for _ in range(3)))


def annif(project_id, asked, warm_up):
    """Prints the seconds that a trained project takes for some texts after the first few, and its five best subjects for each."""
    import annif.registry
    from annif.corpus import Document, DocumentList

    project = annif.registry.AnnifRegistry(os.environ["ANNIF_PROJECTS"], os.environ["ANNIF_DATADIR"], False).get_projects()[project_id]
    documents = [Document(text=record["text"]) for record in records(asked)]

    def rankings(batch):
        results = project.suggest_corpus(DocumentList(batch)).filter(5)
        return [[project.subjects[hit.subject_id].uri for hit in result] for result in results]

    rankings(documents[: int(warm_up)])
    start = time.perf_counter()
    found = rankings(documents[int(warm_up) :])
    print(json.dumps({"seconds": time.perf_counter() - start, "rankings": found}))


{"svm": svm, "crf": crf, "annif": annif}[sys.argv[1]](*sys.argv[2:])
