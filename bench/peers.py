"""scikit-learn and fastText, as the benchmark and the accuracy figures compare with them."""
import json
import re
import sys
import time


def records(path):
    with open(path, encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def text_of(record):
    return f"{record.get('title') or ''} {record.get('abstract') or ''}"


WORD = re.compile(r"[a-z0-9]+")


def cleaned(record):
    return " ".join(WORD.findall(text_of(record).lower()))


def clean(source, target):
    """Writes fastText's input, and prints the seconds that the cleaning itself took."""
    papers = list(records(source))
    start = time.perf_counter()
    texts = [cleaned(paper) for paper in papers]
    print(time.perf_counter() - start)
    with open(target, "w", encoding="utf-8") as out:
        out.writelines(f"__label__{paper['labels'][0]} {text}\n" for paper, text in zip(papers, texts))


def svm(train):
    """Trains the baseline of is-cs."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.svm import LinearSVC

    vectorizer = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, stop_words="english", min_df=3)
    vectors = vectorizer.fit_transform(map(text_of, records(train)))
    LinearSVC(C=0.5).fit(vectors, [paper["labels"][0] for paper in records(train)])


{"clean": clean, "svm": svm}[sys.argv[1]](*sys.argv[2:])
