executable('generate', 'generate.cpp')
