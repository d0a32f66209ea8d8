import java.io.*;
import java.security.KeyStore;
import java.security.cert.*;

/** Adds the certificates of a PEM file to the JVM's own store. keytool would start a JVM for each of them. */
class Trust {
  public static void main(String[] files) throws Exception {
    File path = new File(System.getProperty("java.home"), "lib/security/cacerts");
    char[] password = "changeit".toCharArray();
    KeyStore store = KeyStore.getInstance(path, password);
    for (Certificate one : CertificateFactory.getInstance("X.509").generateCertificates(new FileInputStream(files[0]))) {
      store.setCertificateEntry("kibble-" + store.size(), one);
    }
    try (OutputStream out = new FileOutputStream(path)) {
      store.store(out, password);
    }
  }
}
