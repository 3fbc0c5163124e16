egoscope_add_test(BenchmarkCostTest egoscope::checker)
egoscope_add_test(SamplesTest egoscope::checker)
