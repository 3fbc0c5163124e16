egoscope_add_test(MeasuresTest egoscope::checker)
