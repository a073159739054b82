"""The grammar is a set of named rules over kinds of token. Read `patterns`, and then `rows`."""
