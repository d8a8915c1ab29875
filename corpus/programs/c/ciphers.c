// AES-128 on the example of FIPS 197, appendix C.1, and the ChaCha20 block of RFC 8439, 2.3.2.
// assay: expect.exit = 0
// assay: expect.stdout = "ciphers.out"
#include <stdint.h>
#include <stdio.h>

static uint8_t substitution[256];

static uint8_t Double(uint8_t x) { return (uint8_t)(x << 1 ^ (x & 0x80 ? 0x1b : 0)); }

static uint8_t RotateByte(uint8_t x, int count) { return (uint8_t)(x << count | x >> (8 - count)); }

// Three generates the field, so the inverse of its nth power is its (255 - n)th.
static void MakeSubstitution(void) {
  uint8_t powers[256] = {1};
  for (int i = 1; i < 256; ++i) powers[i] = powers[i - 1] ^ Double(powers[i - 1]);
  substitution[0] = 0x63;
  for (int i = 0; i < 255; ++i) {
    const uint8_t x = powers[255 - i];
    substitution[powers[i]] =
        x ^ RotateByte(x, 1) ^ RotateByte(x, 2) ^ RotateByte(x, 3) ^ RotateByte(x, 4) ^ 0x63;
  }
}

static void Encrypt(uint8_t block[16], uint8_t key[16]) {
  uint8_t constant = 1;
  for (int i = 0; i < 16; ++i) block[i] ^= key[i];
  for (int round = 1; round <= 10; ++round, constant = Double(constant)) {
    key[0] ^= constant;
    for (int i = 0; i < 16; ++i) key[i] ^= i < 4 ? substitution[key[12 + (i + 1) % 4]] : key[i - 4];
    uint8_t shifted[16];
    for (int i = 0; i < 16; ++i) shifted[i] = substitution[block[i * 5 % 16]];
    for (int i = 0; i < 16; ++i) {
      const uint8_t* column = shifted + (i & 12);
      const uint8_t all = column[0] ^ column[1] ^ column[2] ^ column[3];
      const uint8_t mixing = all ^ Double(shifted[i] ^ column[(i + 1) % 4]);
      block[i] = shifted[i] ^ (round < 10 ? mixing : 0) ^ key[i];
    }
  }
}

static void Mix(uint32_t* sum, const uint32_t* addend, uint32_t* target, int count) {
  *sum += *addend;
  *target ^= *sum;
  *target = *target << count | *target >> (32 - count);
}

static void ChaCha(uint32_t block[16]) {
  uint32_t x[16];
  for (int i = 0; i < 16; ++i) x[i] = block[i];
  for (int quarter = 0; quarter < 80; ++quarter) {
    const int a = quarter % 4;
    const int slant = quarter / 4 % 2;
    const int b = 4 + (a + slant) % 4;
    const int c = 8 + (a + 2 * slant) % 4;
    const int d = 12 + (a + 3 * slant) % 4;
    Mix(&x[a], &x[b], &x[d], 16);
    Mix(&x[c], &x[d], &x[b], 12);
    Mix(&x[a], &x[b], &x[d], 8);
    Mix(&x[c], &x[d], &x[b], 7);
  }
  for (int i = 0; i < 16; ++i) block[i] += x[i];
}

int main(void) {
  uint8_t block[16];
  uint8_t key[16];
  for (int i = 0; i < 16; ++i) {
    block[i] = (uint8_t)(i * 0x11);
    key[i] = (uint8_t)i;
  }
  MakeSubstitution();
  Encrypt(block, key);
  for (int i = 0; i < 16; ++i) printf("%02x", block[i]);
  putchar('\n');

  uint32_t state[16] = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574,
                        [12] = 1,   0x09000000, 0x4a000000};
  for (int i = 0; i < 8; ++i) state[4 + i] = 0x03020100 + 0x04040404 * i;
  ChaCha(state);
  for (int i = 0; i < 16; ++i) printf("%08x%c", state[i], i % 4 == 3 ? '\n' : ' ');
  return 0;
}
