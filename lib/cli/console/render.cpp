#include "cli/console/render.hpp"

namespace stratfold {

std::string render(const Diagnostic& diagnostic, const Flags& addable) {
  const auto& [problem, cures, file, line, doubt] = diagnostic;
  std::string text = file.empty() ? problem : concat(place(file, line), ": ", problem);
  int shown = 0;
  for (const Cure& cure : cures) {
    if (shown < 2 && (cure.flag.empty() || addable.contains(cure.flag)))
      text += concat(shown++ == 0 ? "; " : text.ends_with('?') ? " If not, " : ", or ", cure.text);
  }
  return doubt ? concat(text, "; if all is as you mean it, pass --allow ", name_of(*doubt)) : text;
}

}  // namespace stratfold
