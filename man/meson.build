install_subdir('examples', install_dir: get_option('datadir') / 'stratfold')

man_pages = []
scdoc = find_program('scdoc', required: get_option('man-pages'), native: true)
if not scdoc.found()
  subdir_done()
endif

fragments = files(
  'fragments/general.scd',
  'fragments/labels.scd',
  'fragments/method.scd',
  'fragments/output.scd',
  'fragments/quotas.scd',
  'fragments/reading.scd',
  'fragments/scoring.scd',
  'fragments/shards.scd',
  'fragments/status.scd',
  'fragments/strata.scd',
  'fragments/values.scd',
)
make_page = find_program('make-page.sh')

page_sections = {'stratfold': '7', 'stratfold-table': '5'}
foreach name : tool_names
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
