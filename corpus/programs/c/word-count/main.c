// Counts the lines, words and bytes of each named file, and reports through a file of its own.
#include <ctype.h>
#include <stdio.h>
#include <string.h>

static void Count(FILE* input, const char* name, FILE* report) {
  int lines = 0;
  int words = 0;
  int bytes = 0;
  for (int c = getc(input), previous = ' '; c != EOF; previous = c, c = getc(input), ++bytes) {
    lines += c == '\n';
    words += isspace(previous) && !isspace(c);
  }
  fprintf(report, "%d %d %d %s\n", lines, words, bytes, name);
}

int main(int count, char** arguments) {
  FILE* report = fopen("report.txt", "w+");
  int missing = 0;
  for (int i = 1; i < count; ++i) {
    FILE* input = strcmp(arguments[i], "-") == 0 ? stdin : fopen(arguments[i], "r");
    if (input) {
      Count(input, arguments[i], report);
      fclose(input);
    } else {
      fprintf(stderr, "cannot open %s\n", arguments[i]);
      ++missing;
    }
  }
  char text[128];
  rewind(report);  // NOLINT(bugprone-unsafe-functions): called to exercise it.
  fwrite(text, 1, fread(text, 1, sizeof text, report), stdout);
  return missing;
}
