# The scripts are checked in, so that a cross build need not run the tools. Their folders are not asked of
# pkg-config, whose answers lie outside the prefix.
datadir = get_option('datadir')
update_command = [files('update')]
foreach name, tool : tools
  install_data('bash' / name, install_dir: datadir / 'bash-completion/completions')
  install_data('zsh' / '_' + name, install_dir: datadir / 'zsh/site-functions')
  install_data('fish' / name + '.fish', install_dir: datadir / 'fish/vendor_completions.d')
  update_command += tool
endforeach

run_target('update-completions', command: update_command)
