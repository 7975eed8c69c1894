playproof_stage(audit USES game script report)
playproof_embed(audit audit_style ${CMAKE_CURRENT_SOURCE_DIR}/report/style)

# Compiled in, so that a table has the same findings on every machine. It has a word on each line.
set(PLAYPROOF_WORD_LIST /usr/share/dict/american-english CACHE FILEPATH "A list of English words")
configure_file(${PLAYPROOF_WORD_LIST} words/english COPYONLY)
playproof_embed(audit word_lists ${CMAKE_CURRENT_BINARY_DIR}/words)
