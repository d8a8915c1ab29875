// The runtime's scanning, string and mathematical functions. The expected output is glibc's.
// assay: variants = ["O1-intel"]
// assay: stdin = "calculator.in"
// assay: expect.exit = 0
// assay: expect.stdout = "library.out"
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void Scanning(void) {
  int first = 0;
  short second = 0;
  long long third = 0;
  char letter = 0;
  char text[8] = "";
  int count = scanf("%d %c%hd *%lld", &first, &letter, &second, &third);
  printf("%d: %d %c %d %lld\n", count, first, letter, second, third);
  count = sscanf("-12345 ff,abcdefghi", "%3d%hd%llx,%7s", &first, &second, &third, text);
  printf("%d: %d %d %lld %s\n", count, first, second, third, text);
  count = scanf("%d", &first);
  printf("%d %d %c\n", count, sscanf("  ", "%d", &first), getchar());
}

static int Order(const void* left, const void* right) {
  return *(const char*)left - *(const char*)right;
}

static void Texts(void) {
  char* small = calloc(4, 4);
  strncat(strncpy(small, "over", 8), "lapping", 3);
  char* text = realloc(small, 100000);
  memmove(text + 2, text, 8);
  memmove(text, text + 1, 4);
  printf("%s %s %s %d\n", text, strstr(text, "la"), strrchr(text, 'e'), strncmp(text, "vp", 2) < 0);
  qsort(text, strlen(text), 1, Order);
  printf("%s %s\n", text, (char*)bsearch("p", text, strlen(text), 1, Order));
  free(text);
  int counts[4] = {0};
  for (int c = EOF; c < 256; ++c) {
    counts[0] += ispunct(c) != 0;
    counts[1] += isxdigit(c) != 0;
    counts[2] += iscntrl(c) != 0;
    counts[3] += toupper(c) != c;
  }
  printf("%d %d %d %d\n", counts[0], counts[1], counts[2], counts[3]);
}

int main(void) {
  Scanning();
  Texts();
  printf("%.12g %.12g %.12g %.12g\n", exp(-1.5), log(10), log2(3), log10(5000));
  printf("%.12g %.12g %.12g %.12g\n", pow(-2, 11), pow(9, 0.5), pow(0, 3), pow(-3, -2));
  printf("%.12g %.12g %.12g %.12g\n", sin(1), cos(4), tan(-0.5), atan2(-1, -2));
  return 0;
}
