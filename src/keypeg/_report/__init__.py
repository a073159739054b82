"""What all answers are shown with: pieces of JSON, phrases, tables and pictures.

Nothing here knows any particular answer, or can start a search. Each answer says for itself how it
is shown, in the file or folder of its job.
"""
