install_subdir('examples', install_dir: get_option('datadir') / 'stratfold')

man_pages = []
scdoc = find_program('scdoc', required: get_option('man-pages'), native: true)
if not scdoc.found()
  subdir_done()
endif

fragments = files(run_command('sh', '-c', 'ls fragments/*.scd', check: true).stdout().split())
make_page = find_program('make-page.sh')

page_sections = {'stratfold': '7', 'stratfold-recipes': '7', 'stratfold-spec': '7', 'stratfold-table': '5'}
foreach name : tools.keys()
  page_sections += {name: '1'}
endforeach

foreach name, section : page_sections
  page = name + '.' + section
  man_pages += custom_target(
    page,
    input: page + '.scd',
    output: page,
    depend_files: fragments,
    command: [make_page, scdoc, '@INPUT@'],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man' + section,
  )
endforeach
