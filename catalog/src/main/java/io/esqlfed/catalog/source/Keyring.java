package io.esqlfed.catalog.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.EsqlfedException;
import io.esqlfed.setting.SettingException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.ProviderException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Set;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Encrypts and decrypts secrets. Only that reads the key file, so it may be null otherwise. */
public record Keyring(@Nullable Path keyFile) {
  private static final int MIN_KEY_FILE_BYTES = 16;
  private static final int NEW_KEY_BYTES = 32;
  // NIST SP 800-38D recommends these sizes for GCM.
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;
  private static final SecureRandom RANDOM = new SecureRandom();

  /** Makes a random key that only its owner can read, unless the file is already there. */
  public static void createKeyFile(Path file) {
    byte[] text =
        (Base64.getEncoder().encodeToString(random(NEW_KEY_BYTES)) + "\n").getBytes(US_ASCII);
    try (SeekableByteChannel out =
        Files.newByteChannel(
            file,
            Set.of(
                StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE, StandardOpenOption.SYNC),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))) {
      out.write(ByteBuffer.wrap(text));
    } catch (FileAlreadyExistsException e) {
      // Replacing it would lose every secret stored so far.
    } catch (IOException e) {
      throw new EsqlfedException("Cannot make the key file " + file + ": " + e, e);
    }
  }

  /**
   * Returns the nonce, cipher text and tag in Base64. Decryption needs the same {@code purpose}, so
   * the result is useless anywhere else.
   */
  String encrypt(String setting, String secret, String purpose) {
    if (keyFile == null) {
      throw new SettingException(
          setting
              + " is a secret, and the catalog has no key to encrypt it with. Set the catalog's"
              + " key_file to a file of random bytes (openssl rand -base64 32), or in SQL write"
              + " env:NAME to have it read from the driver's environment",
          setting);
    }
    byte[] nonce = random(NONCE_BYTES);
    try {
      byte[] sealed =
          cipher(Cipher.ENCRYPT_MODE, keyFile, nonce, purpose).doFinal(secret.getBytes(UTF_8));
      return Base64.getEncoder()
          .encodeToString(
              ByteBuffer.allocate(NONCE_BYTES + sealed.length).put(nonce).put(sealed).array());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every Java platform has AES-GCM", e);
    }
  }

  String decrypt(String what, String encrypted, String purpose) {
    if (keyFile == null) {
      throw new EsqlfedException(
          what
              + " is encrypted. Set the catalog's key_file, or the reader option catalog_key_file, to the key that it was stored with");
    }
    try {
      byte[] bytes = Base64.getDecoder().decode(encrypted);
      Cipher cipher =
          cipher(Cipher.DECRYPT_MODE, keyFile, Arrays.copyOf(bytes, NONCE_BYTES), purpose);
      return new String(cipher.doFinal(bytes, NONCE_BYTES, bytes.length - NONCE_BYTES), UTF_8);
    } catch (EsqlfedException unusableKeyFile) {
      throw unusableKeyFile;
    } catch (GeneralSecurityException | IllegalArgumentException | ProviderException e) {
      throw new EsqlfedException(
          "%s cannot be decrypted with key_file %s. It was stored with another key, or its file was edited; use that key, or give the secret again"
              .formatted(what, keyFile),
          e);
    }
  }

  private static Cipher cipher(int mode, Path keyFile, byte[] nonce, String purpose)
      throws GeneralSecurityException {
    byte[] key = MessageDigest.getInstance("SHA-256").digest(read(keyFile));
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(TAG_BITS, nonce));
    cipher.updateAAD(purpose.getBytes(UTF_8));
    return cipher;
  }

  /** Ignores trailing white space, which editors and secret stores add and drop freely. */
  private static byte[] read(Path keyFile) {
    try {
      byte[] bytes = Files.readString(keyFile, ISO_8859_1).stripTrailing().getBytes(ISO_8859_1);
      if (bytes.length < MIN_KEY_FILE_BYTES) {
        throw new EsqlfedException(
            "key_file %s is too short to be a key: it needs at least %d random bytes"
                .formatted(keyFile, MIN_KEY_FILE_BYTES));
      }
      return bytes;
    } catch (IOException e) {
      throw new EsqlfedException("Cannot read key_file " + keyFile + ": " + e, e);
    }
  }

  private static byte[] random(int count) {
    byte[] bytes = new byte[count];
    RANDOM.nextBytes(bytes);
    return bytes;
  }
}
