egoscope_add_test(FindingsTest egoscope::checker)
