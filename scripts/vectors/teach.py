"""teach.py MODEL TEXTS VECTORS: appends a sentence encoder's unit vector of each text to a file of 32-bit floats.

Each line of TEXTS is JSON: a string, or the number of one of the encoder's subwords. A run resumes where the last one
stopped. It also saves the encoder's tokenizer as VECTORS.json. It needs torch and transformers from PyPI.
"""
import json
import sys

import torch
from transformers import AutoModel, AutoTokenizer

MOST_TOKENS = 128
# Texts are sorted by length within a chunk, so that a batch needs little padding.
CHUNK = 2048
BATCH_TOKENS = 1536

name, texts_path, vectors_path = sys.argv[1:]
tokenizer = AutoTokenizer.from_pretrained(name)
tokenizer.backend_tokenizer.save(f'{vectors_path}.json')
encoder = AutoModel.from_pretrained(name, dtype=torch.bfloat16).eval()
width = encoder.config.hidden_size


def tokenize(text):
    if isinstance(text, int):
        return [tokenizer.cls_token_id, text, tokenizer.sep_token_id]
    return tokenizer(text, truncation=True, max_length=MOST_TOKENS)['input_ids']


def encode(chunk):
    vectors = torch.zeros(len(chunk), width)
    left = sorted(range(len(chunk)), key=lambda row: -len(chunk[row]))
    while left:
        size = BATCH_TOKENS // len(chunk[left[0]])
        rows, left = left[:size], left[size:]
        batch = tokenizer.pad({'input_ids': [chunk[row] for row in rows]}, return_tensors='pt')
        vectors[rows] = (encoder(**batch)[0].float() * batch['attention_mask'][..., None]).sum(1)
    return torch.nn.functional.normalize(vectors)


with open(texts_path, encoding='utf-8') as lines, open(vectors_path, 'ab') as output, torch.inference_mode():
    texts = [json.loads(line) for line in lines]
    done = output.tell() // (4 * width)
    output.truncate(done * 4 * width)
    for start in range(done, len(texts), CHUNK):
        output.write(encode([tokenize(text) for text in texts[start:start + CHUNK]]).numpy().tobytes())
        output.flush()
