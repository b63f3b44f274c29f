//! A cluster's address and login, and the rules for when TLS is required.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::net::IpAddr;
use std::path::{Path, PathBuf};

use async_nats::{ConnectOptions, ServerAddr};
use percent_encoding::percent_decode_str;

use crate::ClusterError;

const MAX_NAME_CHARS: usize = 64;
const MAX_FILE_BYTES: u64 = 1 << 20;

/// Where a run's trainer and workers meet: a NATS server, the login for it, and the run's name.
///
/// A login is sent to another machine only over TLS, unless [`Cluster::with_unencrypted_login`]
/// allows otherwise.
#[derive(Clone)]
pub struct Cluster {
    /// The URL without any user, password or token.
    url: String,
    run: String,
    login: Option<Login>,
    credentials: Option<PathBuf>,
    authority: Option<PathBuf>,
    certificate: Option<(PathBuf, PathBuf)>,
    allows_unencrypted_login: bool,
}

#[derive(Clone, PartialEq)]
enum Login {
    Token(String),
    User(String, String),
}

impl Cluster {
    /// Names the run `run` on the server at `nats://HOST:PORT` or `tls://HOST:PORT`. `TOKEN@` or
    /// `USER:PASSWORD@` may stand before the host.
    pub fn new(url: &str, run: &str) -> Result<Cluster, ClusterError> {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        if !(1..=MAX_NAME_CHARS).contains(&run.len()) || !run.chars().all(is_plain) {
            return Err(ClusterError::Refused(format!(
                "a run's name is 1 to {MAX_NAME_CHARS} of the letters a to z, digits, - and _"
            )));
        }
        // A URL that cannot be read is not shown, since any part of it may be a secret.
        let (url, login) = parse_url(url).ok_or_else(|| {
            let text = "the NATS URL must name one server, as nats://HOST:PORT or tls://HOST:PORT";
            ClusterError::Refused(text.to_owned())
        })?;
        Ok(Cluster {
            url,
            run: run.to_owned(),
            login,
            credentials: None,
            authority: None,
            certificate: None,
            allows_unencrypted_login: false,
        })
    }

    /// Logs in with this token, unless there is a login already, as from the URL.
    pub fn with_token(self, token: &str) -> Cluster {
        Cluster { login: self.login.or(Some(Login::Token(token.to_owned()))), ..self }
    }

    /// Logs in as this user, unless there is a login already, as from the URL.
    pub fn with_user(self, user: &str, password: &str) -> Cluster {
        let login = Login::User(user.to_owned(), password.to_owned());
        Cluster { login: self.login.or(Some(login)), ..self }
    }

    /// Logs in with a `.creds` file, which holds a user's JWT and seed.
    pub fn with_credentials(self, file: impl Into<PathBuf>) -> Cluster {
        Cluster { credentials: Some(file.into()), ..self }
    }

    /// Requires TLS, and trusts the certificates in this PEM file in place of the system's.
    pub fn with_authority(self, file: impl Into<PathBuf>) -> Cluster {
        Cluster { authority: Some(file.into()), ..self }
    }

    /// Requires TLS, and presents this client certificate. It and its key are PEM files.
    pub fn with_certificate(self, file: impl Into<PathBuf>, key: impl Into<PathBuf>) -> Cluster {
        Cluster { certificate: Some((file.into(), key.into())), ..self }
    }

    /// Sends the login even to another machine that has no TLS. Anyone on the way can then read it.
    pub fn with_unencrypted_login(self) -> Cluster {
        Cluster { allows_unencrypted_login: true, ..self }
    }

    /// The server's URL, without any user, password or token.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The run's name.
    pub fn run(&self) -> &str {
        &self.run
    }

    pub(crate) fn requires_tls(&self) -> bool {
        self.asks_for_tls() || self.needs_tls_for_login()
    }

    /// Whether TLS is required only because a login would otherwise cross the network unencrypted.
    pub(crate) fn needs_tls_for_login(&self) -> bool {
        self.must_protect_login() && !is_loopback(&self.url)
    }

    fn asks_for_tls(&self) -> bool {
        self.url.starts_with("tls:") || self.authority.is_some() || self.certificate.is_some()
    }

    fn must_protect_login(&self) -> bool {
        let has_login = self.login.is_some() || self.credentials.is_some();
        has_login && !self.asks_for_tls() && !self.allows_unencrypted_login
    }

    pub(crate) fn options(&self) -> Result<ConnectOptions, ClusterError> {
        let mut options = match self.login.clone() {
            Some(Login::Token(token)) => ConnectOptions::with_token(token),
            Some(Login::User(user, password)) => {
                ConnectOptions::with_user_and_password(user, password)
            }
            None => ConnectOptions::new(),
        };
        if let Some(file) = &self.credentials {
            options = options.credentials(&ascii_lines(read(file)?)).map_err(|_| {
                file_error(file, "it is no NATS credentials file, with a user's JWT and seed")
            })?;
        }
        if let Some(file) = &self.authority {
            options = options.add_root_certificates(checked_pem(file, "CERTIFICATE")?);
        }
        if let Some((file, key)) = &self.certificate {
            options = options.add_client_certificate(
                checked_pem(file, "CERTIFICATE")?,
                checked_pem(key, "PRIVATE KEY")?,
            );
        }
        if self.must_protect_login() && is_loopback(&self.url) {
            // A server advertises its peers, and a reconnection would send them the login
            // unencrypted.
            options = options.ignore_discovered_servers();
        }
        Ok(options.require_tls(self.requires_tls()))
    }
}

impl fmt::Debug for Cluster {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Cluster");
        fields.field("url", &self.url).field("run", &self.run).finish_non_exhaustive()
    }
}

/// Splits a URL into its normalised form, without the login, and the login. The login ends at the
/// last `@`, so that even an unescaped password stays hidden.
fn parse_url(url: &str) -> Option<(String, Option<Login>)> {
    let (scheme, rest) = url.trim().split_once("://").unwrap_or(("nats", url.trim()));
    let scheme = scheme.to_ascii_lowercase();
    let (login, host_and_port) = rest.rsplit_once('@').unwrap_or(("", rest));
    let host_and_port = host_and_port.trim_end_matches('/');
    if !["nats", "tls"].contains(&scheme.as_str())
        || rest.contains("://")
        || host_and_port.contains(['/', '?', '#', ','])
    {
        return None;
    }
    let address: ServerAddr = format!("{scheme}://{host_and_port}").parse().ok()?;
    let port = address.port();
    let url = format!("{scheme}://{}:{port}", address.into_inner().host_str()?);
    let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let login = match login.split_once(':') {
        Some((user, password)) => Some(Login::User(decode(user), decode(password))),
        None => (!login.is_empty()).then(|| Login::Token(decode(login))),
    };
    (!host_and_port.is_empty()).then_some((url, login))
}

/// Whether the URL names this machine. Host names are not resolved, since an address could change
/// before the next connection.
fn is_loopback(url: &str) -> bool {
    url.parse::<ServerAddr>().is_ok_and(|server| {
        let host = server.host().trim_matches(['[', ']']);
        let is_local = |address: IpAddr| address.to_canonical().is_loopback();
        host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(is_local)
    })
}

fn read(file: &Path) -> Result<Vec<u8>, ClusterError> {
    let mut bytes = Vec::new();
    let read = File::open(file).and_then(|it| it.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| file_error(file, error))? as u64 > MAX_FILE_BYTES {
        return Err(file_error(file, "it has more than 1 MiB"));
    }
    Ok(bytes)
}

/// The non-empty lines of a file that should be ASCII, even if it was saved as UTF-16.
fn ascii_lines(bytes: Vec<u8>) -> String {
    let text: String =
        bytes.into_iter().filter(|byte| (1..128).contains(byte)).map(char::from).collect();
    let lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// Checks that a PEM file holds an item with this label. The NATS client reads the file itself,
/// but its errors would not name the file.
fn checked_pem(file: &Path, label: &str) -> Result<PathBuf, ClusterError> {
    let bytes = read(file)?;
    let has_byte_order_mark = bytes.first().is_some_and(|byte| !byte.is_ascii());
    if !ascii_lines(bytes).contains(&format!("{label}-----")) {
        Err(file_error(file, format!("it holds no {} in PEM form", label.to_lowercase())))
    } else if has_byte_order_mark {
        Err(file_error(file, "it begins with a byte-order mark: save it as plain ASCII"))
    } else {
        Ok(file.to_owned())
    }
}

/// The path is left out if it looks like a secret that was pasted in its place.
fn file_error(file: &Path, cause: impl fmt::Display) -> ClusterError {
    let path = file.to_string_lossy();
    ClusterError::Refused(if path.contains('\n') || path.contains("-----") {
        "credentials, certificates and keys are given as a file's path, not as its contents".into()
    } else {
        format!("cannot use {path}: {cause}")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_login_is_taken_out_of_the_url() {
        let user = |password: &str| Some(Login::User("ann".to_owned(), password.to_owned()));
        let token = Some(Login::Token("secret".to_owned()));
        for (typed, url, login) in [
            ("host", "nats://host:4222", None),
            (" TLS://host:1/\n", "tls://host:1", None),
            ("nats://secret@[::1]:5", "nats://[::1]:5", token),
            ("ann:secret@host", "nats://host:4222", user("secret")),
            ("nats://ann:s%40c%2F@host", "nats://host:4222", user("s@c/")),
            ("nats://ann:s@e/c#r?e:t,@host", "nats://host:4222", user("s@e/c#r?e:t,")),
        ] {
            assert!(parse_url(typed) == Some((url.to_owned(), login)), "{typed}");
        }
    }

    #[test]
    fn any_login_needs_tls_beyond_loopback() {
        let logins: [fn(Cluster) -> Cluster; 3] = [
            |it| it.with_token("secret"),
            |it| it.with_user("ann", "secret"),
            |it| it.with_credentials("ann.creds"),
        ];
        let near =
            ["localhost", "LocalHost:1", "127.0.0.1", "127.8.0.1", "[::1]", "[::ffff:7f00:1]"];
        let far = ["big", "192.0.2.1", "[2001:db8::1]", "localhost.example", "127.0.0.1.example"];
        for host in near.into_iter().chain(far) {
            let cluster = Cluster::new(host, "run").unwrap();
            assert!(!cluster.requires_tls(), "{host} with no login");
            for log_in in logins {
                let cluster = log_in(cluster.clone());
                assert_eq!(cluster.requires_tls(), far.contains(&host), "{host}");
                assert!(!cluster.with_unencrypted_login().requires_tls(), "{host}");
            }
        }
        assert!(
            Cluster::new("tls://a@big", "run").unwrap().with_unencrypted_login().requires_tls()
        );
    }

    #[test]
    fn a_files_contents_in_place_of_its_path_are_not_shown() {
        let cluster = Cluster::new("host", "run").unwrap().with_credentials("-----A----- secret");
        let error = cluster.options().unwrap_err().to_string();
        assert!(error.contains("contents") && !error.contains("secret"), "{error}");
    }

    #[test]
    fn a_wrong_url_or_name_is_refused_and_not_shown() {
        let urls = ["", "nats://secret@", "nats://ann:secret", "http://secret@host", "secret://a"];
        let lists = ["nats://host?token=secret", "nats://secret@a,nats://secret@b", "secret@a,b"];
        let wrong_urls = urls.into_iter().chain(lists).map(|url| (url, "run"));
        let long = "a".repeat(MAX_NAME_CHARS + 1);
        let wrong_names = ["", "a.b", "*", "a b", "nats://secret@a", &long].map(|run| ("a", run));
        for (url, run) in wrong_urls.chain(wrong_names) {
            let error = Cluster::new(url, run).unwrap_err();
            assert!(error.is_input() && !error.to_string().contains("secret"), "{url} {run}");
        }
    }
}
