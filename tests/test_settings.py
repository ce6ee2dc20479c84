from concurrent.futures import ThreadPoolExecutor

from reviewapp import datafolder


def test_a_public_address_turns_on_settings_that_pass_the_deployment_check(install):
    install.environment["COLDREAD_URL"] = "https://coldread.example.com/"
    result = install.manage("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (0 silenced)" in result.stdout


def test_an_address_with_no_scheme_is_refused_with_the_cure(install):
    install.environment["COLDREAD_URL"] = "coldread.example.com"
    assert "like https://" in install.manage("check", check=False).stderr


def test_those_who_start_together_get_one_private_secret_key(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        keys = set(pool.map(datafolder.secret_key, [tmp_path] * 4))
    file = tmp_path / datafolder.SECRET_KEY_FILE
    assert keys == {file.read_text()}
    assert file.stat().st_mode & 0o077 == 0


def test_pages_allow_no_inline_code_and_no_other_host(client, team):
    policy = client.get("/accounts/login/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
