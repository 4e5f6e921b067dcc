"""Users' data: labelled sentences, word vectors, and the public corpora."""
