<?php
$db = new mysqli(getenv('DB_HOST'), getenv('DB_USER'), getenv('DB_PASSWORD'), getenv('DB_NAME'), (int) getenv('DB_PORT'));
$db->set_charset('utf8mb4');

if ($_SERVER['REQUEST_METHOD'] === 'POST') {
    $message = $_POST['message'] ?? '';
    if (!is_string($message) || !preg_match('/\A.{1,200}\z/u', $message)) {
        http_response_code(400);
        exit('Write one line of 1 to 200 characters.');
    }
    $db->execute_query('INSERT INTO entries (message) VALUES (?)', [$message]);
    header('Location: /', true, 303);
    exit;
}

$entries = $db->query('SELECT message FROM entries ORDER BY written DESC LIMIT 50');
?>
<!doctype html>
<title>Guestbook</title>
<form method="post">
  <label>Message <input name="message" maxlength="200" required></label>
  <button>Sign</button>
</form>
<ul>
<?php foreach ($entries as $entry): ?>
  <li><?= htmlspecialchars($entry['message']) ?></li>
<?php endforeach ?>
</ul>
