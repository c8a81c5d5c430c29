# speed.py compiles its own copy. This one is for the compilers' warnings and clang-tidy.
benchmark_generator = executable('generate', 'generate.cpp', kwargs: test_program)
test('generator', benchmark_generator, args: ['--rows', '10'], suite: 'bench')
