egoscope_add_test(LintCorpusTest egoscope::checker)
egoscope_add_test(LintTest egoscope::checker)
target_compile_definitions(LintTest PRIVATE DEMO_FOLDER="${PROJECT_SOURCE_DIR}/resources/demo")
