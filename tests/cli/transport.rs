//! The way to a service: TLS and proxies.

use std::net::TcpListener;
use std::process::Command;
use std::sync::Arc;
use std::thread;

use rcgen::{BasicConstraints, CertificateParams, IsCa, KeyPair};
use sokoban_testkit::{Pty, Server};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;
use tokio_rustls::rustls::{ServerConfig, crypto};

use crate::mock::{Mock, reply};
use crate::user::{CORRIDOR, Run, User};

/// A service behind TLS.
struct Secured {
    url: String,
    /// As PEM. It signs itself.
    certificate: String,
    server: Server,
}

impl Secured {
    fn with_certificate_for(host: &str) -> Self {
        Self::with_certificate(CertificateParams::new([host.to_owned()]).unwrap())
    }

    fn with_certificate(params: CertificateParams) -> Self {
        let server = Server::start(env!("CARGO_BIN_EXE_sokoban-server"));
        let key = KeyPair::generate().unwrap();
        let certificate = params.self_signed(&key).unwrap();
        let key = PrivatePkcs8KeyDer::from(key.serialize_der());
        #[allow(deprecated, reason = "the other provider, AWS-LC, is slow to build")]
        let config = ServerConfig::builder_with_provider(crypto::ring::default_provider().into())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(vec![certificate.der().clone()], key.into());
        let acceptor = TlsAcceptor::from(Arc::new(config.unwrap()));
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("https://{}", listener.local_addr().unwrap());
        let behind = server.url().replace("http://", "");
        thread::spawn(move || {
            let mut runtime = tokio::runtime::Builder::new_current_thread();
            let runtime = runtime.enable_io().build().unwrap();
            runtime.block_on(relay(listener, acceptor, behind))
        });
        Self {
            url,
            certificate: certificate.pem(),
            server,
        }
    }
}

async fn relay(listener: TcpListener, acceptor: TlsAcceptor, behind: String) {
    listener.set_nonblocking(true).unwrap();
    let listener = tokio::net::TcpListener::from_std(listener).unwrap();
    while let Ok((stream, _)) = listener.accept().await {
        let (handshake, behind) = (acceptor.accept(stream), behind.clone());
        tokio::spawn(async move {
            let mut client = handshake.await?;
            let mut service = tokio::net::TcpStream::connect(behind).await?;
            tokio::io::copy_bidirectional(&mut client, &mut service).await
        });
    }
}

fn run_trusting(user: &User, file: &str, args: &[&str], url: &str) -> Run {
    Run::of(
        user.command(args)
            .args(["--server", url])
            .env("SSL_CERT_FILE", file),
    )
}

#[test]
fn https_needs_a_certificate_from_a_trusted_authority_for_that_host() {
    let user = User::new();
    let [own, other] = ["127.0.0.1", "maps.example"].map(Secured::with_certificate_for);
    user.write("own.pem", &own.certificate);
    user.write("other.pem", &other.certificate);
    run_trusting(&user, "own.pem", &["upload", "corridor"], &own.url)
        .exits(0)
        .prints("solvable");
    let download = |file, url| run_trusting(&user, file, &["download", "1"], url);
    assert_eq!(download("own.pem", &own.url).exits(0).stdout, CORRIDOR);

    user.run(&["download", "1", "--server", &own.url])
        .fails_with("SSL_CERT_FILE");
    download("missing.pem", &own.url).fails_with("missing.pem");
    download("other.pem", &other.url).fails_with("not valid for name");
    let plain = own.server.url().replace("http", "https");
    download("own.pem", &plain).fails_with("should start with http://");
}

#[test]
fn a_certificate_that_is_marked_as_an_authority_gets_its_remedy() {
    let mut params = CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    let (user, service) = (User::new(), Secured::with_certificate(params));
    user.write("own.pem", &service.certificate);
    run_trusting(&user, "own.pem", &["search"], &service.url).fails_with("CA:FALSE");
}

#[test]
fn duels_trust_the_same_authorities() {
    let (user, service) = (User::new(), Secured::with_certificate_for("127.0.0.1"));
    user.write("own.pem", &service.certificate);
    for (file, outcome) in [
        ("own.pem", "The code is"),
        ("missing.pem", "no secure connection"),
    ] {
        let mut game = Command::new(env!("CARGO_BIN_EXE_my_sokoban"));
        game.args(["--duel", "race", "--host", "--server", &service.url]);
        game.env("SSL_CERT_FILE", user.path(file));
        Pty::spawn(&game, 80, 24).wait_for(outcome);
    }
}

#[test]
fn each_scheme_has_its_proxy_variable_and_this_machine_none() {
    let user = User::new();
    let [http, https, service] = [(); 3].map(|()| Mock::replying(&[reply("403 Forbidden", "")]));
    let remote = service.as_if_remote();
    for (url, asked, request) in [
        (
            format!("http://{remote}"),
            &http,
            format!("CONNECT {remote} "),
        ),
        (
            format!("https://{remote}"),
            &https,
            format!("CONNECT {remote} "),
        ),
        (
            service.url.clone(),
            &service,
            "GET /api/v1/maps/1 ".to_owned(),
        ),
    ] {
        let mut command = user.command(&["download", "1", "--server", &url]);
        command
            .env("http_proxy", &http.url)
            .env("HTTPS_PROXY", &https.url);
        Run::of(&mut command).fails_with("403");
        assert!(asked.requests.try_recv().unwrap().starts_with(&request));
    }
}

#[test]
fn a_proxy_of_another_kind_is_an_error_and_not_passed_over() {
    let user = User::new();
    let [proxy, service] = [(); 2].map(|()| Mock::replying(&[]));
    let mut command = user.command(&["download", "1", "--server", &service.as_if_remote()]);
    command.env("ALL_PROXY", proxy.url.replace("http", "socks5h"));
    Run::of(&mut command).fails_with("ALL_PROXY");
    assert!(service.requests.try_recv().is_err());
}
