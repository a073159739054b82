"""The checkpoint, which is a file that lets a search be resumed and its proof be audited.

- A *fact* is one line of the file, such as a plan or some evidence.
- A *claim* is a fact that states what the evidence adds up to. The reader checks it.
- An *inherited* bound comes from a version 1 file. It has no evidence, and is taken on trust.
- To *compact* the file is to rewrite it without the facts that later ones have overtaken.

`writer` turns a proof into facts, and `reader` turns them back. `file` keeps them safely on disk.
`saver` works out the evidence that the search did not need for itself. docs/formats.md has the
format.
"""
