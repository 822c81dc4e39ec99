"""One analyser of Russian medical text for the parser, the index, the site and the answers."""
