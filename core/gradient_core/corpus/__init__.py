"""Reads users' data: labelled sentences, word vectors, and the public corpora.

Start at `reading`. It hands a file's text to `json_corpora` or `table_corpora`. Those find the
words and tags and put them in a `Collector`, which makes the `Corpus`.
"""
