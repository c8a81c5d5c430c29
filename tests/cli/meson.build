subdir('reading')
subdir('splitting')
subdir('scoring')
