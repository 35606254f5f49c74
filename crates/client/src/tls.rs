//! Whom HTTPS and secure WebSockets trust: the system's certificate authorities, or else those
//! that `SSL_CERT_FILE` and `SSL_CERT_DIR` name.

use std::io;
use std::sync::{Arc, LazyLock};

use rustls::crypto::CryptoProvider;
use rustls::{CertificateError, ClientConfig, ClientConnection, RootCertStore};
use rustls_native_certs::{CertificateResult, load_native_certs};
use sokoban_engine::printable;
use ureq::tls::{Certificate, TlsConfig};

static AUTHORITIES: LazyLock<CertificateResult> = LazyLock::new(load_native_certs);

/// The settings of HTTPS.
pub(crate) fn for_requests() -> TlsConfig {
    let roots = AUTHORITIES.certs.iter();
    TlsConfig::builder()
        .root_certs(roots.map(|root| Certificate::from_der(root)).into())
        .unversioned_rustls_crypto_provider(crypto_provider())
        .build()
}

/// One end of a secure WebSocket.
pub(crate) fn connection_to(host: &str) -> io::Result<ClientConnection> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(AUTHORITIES.certs.iter().cloned());
    let config = ClientConfig::builder_with_provider(crypto_provider())
        .with_safe_default_protocol_versions()
        .map_err(io::Error::other)?
        .with_root_certificates(roots)
        .with_no_client_auth();
    let name = host.to_owned().try_into().map_err(io::Error::other)?;
    ClientConnection::new(Arc::new(config), name).map_err(io::Error::other)
}

fn crypto_provider() -> Arc<CryptoProvider> {
    #[allow(deprecated, reason = "the other provider, AWS-LC, is slow to build")]
    Arc::new(rustls::crypto::ring::default_provider())
}

/// The cause and the remedy of a failed handshake.
pub(crate) fn explain(error: &rustls::Error) -> String {
    use rustls::Error::{InvalidCertificate, InvalidMessage};
    const TRUST: &str =
        "Add the authority's certificate to this system's, or name its file in SSL_CERT_FILE";
    printable(&match (error, AUTHORITIES.errors.first()) {
        (InvalidCertificate(CertificateError::UnknownIssuer), Some(unread)) => {
            format!("its certificate's authority is unknown ({unread}). {TRUST}")
        }
        (InvalidCertificate(CertificateError::UnknownIssuer), None) => {
            format!("its certificate's authority is unknown. {TRUST}")
        }
        // rustls has no variant of its own for this error of webpki's.
        (InvalidCertificate(CertificateError::Other(cause)), _)
            if cause.to_string() == "CaUsedAsEndEntity" =>
        {
            "its certificate is marked as an authority's, as a plain `openssl req -x509` makes it. \
             Make it again with `-addext basicConstraints=critical,CA:FALSE \
             -addext subjectAltName=DNS:HOST` (or `IP:ADDRESS`), and name its file in SSL_CERT_FILE"
                .to_owned()
        }
        (InvalidMessage(_), _) => {
            "it does not speak TLS. Check whether the address should start with http://".to_owned()
        }
        (other, _) => format!("{other}. Check the address and the service's certificate"),
    })
}
