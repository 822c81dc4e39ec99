"""The citation check: does a statement say only what its units say?"""
