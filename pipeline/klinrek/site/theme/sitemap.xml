{# Empty, so that MkDocs writes none: it would list the owner's pages alone, and carry the day of the run. #}
