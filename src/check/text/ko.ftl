# The Korean messages are model-written.
# Each message is one paragraph. If its first line has a colon, the text before the colon is bold.

up = 위쪽
down = 아래쪽
left = 왼쪽
right = 오른쪽
either = { $first }이나 { $second }
row = 행
column = 열
both = 행과 열
moves = 최대 { $moves }번 이동

## The report of a program that passes

no-failure = 틀린 입력을 찾지 못했습니다: 보드 { $runs }개, { moves }.
tried-cases = 직접 넣은 보드
tried-edges = 경계 사례
tried-distinguishing = 흔한 실수를 드러내는 보드
tried-random = 무작위 보드
slowest-run = 가장 느린 실행은 N이 { $side }인 보드에서 CPU 시간 { $time }초였습니다. 제한은 { $limit }초이지만, 채점 서버의 속도는 이 컴퓨터와 다릅니다.{ $megabytes ->
    [0] {""}
   *[other] {" "}메모리는 { $megabytes } MB를 넘지 않았습니다.
  }
no-proof = 프로그램이 맞다는 증명은 아닙니다. 다른 보드로 검사하려면 --seed를 바꾸거나 --runs를 늘리세요.

## The report of a program that fails

verdict-wrong = 틀렸습니다: 아래 보드, { moves }.
verdict-crash = 런타임 에러: 아래 보드, { moves }.
verdict-timeout = 시간 초과: 아래 보드, { moves }.
fails-at-once = 런타임 에러: 어떤 보드에서든 입력을 읽기 전에 실패합니다.
fact-expected = 정답: { $answer }
fact-actual = 출력: { $answer }
fact-nothing = 출력: 없음
fact-not-a-number = 출력: { $answer } (수 하나만 출력해야 합니다)
fact-ending = 종료: { $ending }
source-line = 문제가 생긴 줄: { $file }의 { $line }번째 줄입니다.
repeating-line = 끝나지 않는 재귀: 스택이 가득 찰 때까지 { $file }의 { $line }번째 줄이 반복됩니다.
stderr-end = 표준 에러의 끝부분:
is-incomplete = 중단됨: 가장 작은 반례가 아닐 수 있고, 원인은 찾지 않았습니다.
not-reproduced = 다시 실행하니 실패하지 않았습니다. 초기화하지 않은 변수, 난수, 너무 짧은 --timeout을 살펴보세요.

## Hints

ignores-input = 힌트: 입력을 읽지 않습니다. input.txt 같은 파일이 아니라 표준 입력에서 읽으세요.
extra-output = 힌트: 출력에 늘 정답이 들어 있지만 다른 내용도 함께 나옵니다. 수 하나만 출력하세요. 정답의 앞이나 뒤에 출력하는 것을 모두 지우세요.
no-output = 힌트: 아무것도 출력하지 않습니다. 답을 표준 출력에 쓰고, 끝나기 전에 버퍼를 비우세요(flush).
other-depth = { $moves ->
    [5] 힌트: 10번 이동 기준으로는 모두 정답입니다. 12094번 풀이라면 -k 10을 붙이세요.
    [10] 힌트: 5번 이동 기준으로는 모두 정답입니다. 12100번 풀이라면 -k 10을 빼세요.
   *[other] 힌트: 5번 또는 10번 이동 기준으로는 모두 정답입니다. 그 수를 -k에 넣으세요.
  }
not-submittable = 힌트: 채점 서버에서는 실행되지 않습니다. package 줄이 있다면 지우세요. main 메서드는 Main 클래스에 두고, 다른 클래스에는 public을 붙이지 마세요.
too-slow = 힌트: 너무 느립니다. 아래 보드에서 CPU 시간 { $time }초가 걸렸고 제한은 { $limit }초입니다. 채점 서버의 속도는 이 컴퓨터와 다릅니다.
too-much-memory = 힌트: 메모리를 너무 많이 씁니다. 한 번의 실행에서 { $megabytes } MB를 썼고 제한은 { $limit } MB입니다. 아주 큰 배열이나, 모든 보드를 담아 두는 큐 또는 방문 집합이 있는지 살펴보세요.

## Known mistakes

likely-mistake = 유력한 실수: { $what }. 일부러 이 실수({ $name })를 넣은 프로그램이 보드 { $runs }개에서 내 프로그램과 같은 답을 냅니다.
when-moving = { $directions }으로 이동할 때, { $what }
line-before = 이동 전
line-right = { $direction } 이동 후
line-wrong = 내 코드
merges-twice = 이미 합쳐진 블록이 같은 이동에서 또 합쳐집니다
far-pair-merges = 같은 블록이 셋일 때 벽에서 먼 쪽 둘이 합쳐집니다
gap-blocks-merge = 같은 블록 사이에 빈칸이 있으면 합쳐지지 않습니다
fixed-pairs = 블록을 정해진 짝(첫째와 둘째, 셋째와 넷째)끼리만 비교해서, 둘째와 셋째 블록은 합쳐지지 않습니다
one-merge-per-line = 한 행이나 열에서 한 쌍만 합쳐집니다
flags-kept-between-moves = "이미 합쳐짐" 표시를 이동할 때마다 초기화하지 않아서, 그다음 이동에서 합쳐지지 않습니다
flags-kept-between-lines = "이미 합쳐짐" 표시를 행이나 열마다 초기화하지 않아서, 그다음 줄에서 합쳐지지 않습니다
moves-have-no-effect = 이동해도 보드가 바뀌지 않아서, 답이 늘 처음 보드의 가장 큰 블록입니다. 이동 전의 복사본이 아니라 이동한 보드로 탐색을 이어 가는지 확인하세요
last-line-stays = 마지막 행이나 열을 밀지 않습니다
last-line-vanishes = 마지막 행이나 열을 새 보드에 복사하지 않습니다
last-cell-stays = 각 줄의 마지막 칸을 밀지 않습니다
last-row-and-column-stay = 마지막 행과 열을 밀지 않습니다
overlooks = 가장 큰 블록을 찾을 때 마지막 { $detail }을 빠뜨립니다
drops = 마지막 { $detail }을 읽지 않습니다
skips-direction = { $detail } 이동을 시도하지 않습니다
too-few-moves = 이동을 한 번 덜 합니다. 이동 횟수 제한과, 남은 이동 횟수를 쓰는 가지치기를 확인하세요
too-many-moves = 이동을 한 번 더 합니다
greedy = 네 방향을 모두 해 봐야 하는데, 가장 좋아 보이는 이동만 따라갑니다
never-repeats-move = 같은 방향으로 연달아 밀면 더 합쳐질 수 있는데, 그 경우를 시도하지 않습니다
not-restored = 다음 방향을 시도하기 전에 보드를 되돌리지 않습니다
shared-backup = 더 깊은 호출이 덮어쓴 백업으로 보드를 되돌립니다
counts-only-merges = 처음부터 있던 블록도 답이 될 수 있는데, 합쳐서 만든 블록만 셉니다
counts-only-moved = 처음 보드도 세어야 하는데, 이동으로 바뀐 보드만 셉니다
capped = 1024 이하인 것은 입력뿐인데, 답도 1024에서 멈춥니다

## Clues

miss-not-a-power = 2의 제곱꼴이 아닙니다: 서로 다른 블록을 더했거나, 값이 넘쳤거나 초기화되지 않았거나, 가장 큰 블록 대신 점수를 출력했습니다.
miss-above-sum = 합보다 큽니다: 블록을 모두 더해도 { $sum }뿐이므로, 없던 블록이 생겼습니다. 옮기거나 합친 뒤 원래 칸을 비우는지, 다른 분기의 보드가 남아 있지 않은지 살펴보세요.
miss-too-high = 너무 큽니다: 규칙에 어긋나게 합치는 블록이 있는 것 같습니다. 블록은 한 이동에 한 번만, 같은 값끼리만 합쳐지고, 다른 블록을 건너뛰지 못합니다. 분기마다 보드를 따로 복사하는지도 확인하세요.
miss-too-low = 너무 작습니다: 합쳐야 할 블록을 놓쳤거나, 블록이 사라졌거나, 시도하지 않은 이동 순서가 있습니다.
miss-below-start = 너무 작습니다: 처음 보드에 이미 { $largest } 블록이 있습니다. 처음 블록을 세지 않았거나, 블록이 사라졌습니다.
clue-direction = 단서: 보드를 뒤집거나 돌리면 맞으므로, 방향마다 처리가 다릅니다. { $directions }으로 미는 코드를 다른 방향의 코드와 비교하세요.
clue-order-or-direction = 단서: 보드를 뒤집거나 돌리면 맞습니다. 잘못된 방문 집합이나 가지치기는 이동을 시도하는 순서에 따라 결과가 달라지므로 원인일 수 있습니다. 둘 다 꺼도 틀린다면 { $directions }으로 미는 코드를 확인하세요.
clue-any-direction = 단서: 보드를 뒤집거나 돌리면 맞으므로, 방향이나 가장자리마다 처리가 다릅니다. 네 방향의 반복 범위와 합치기 시작하는 쪽을 한 줄씩 비교하세요.
clue-smaller-tiles = 단서: 같은 자리에 더 작은 블록을 놓으면 맞으므로, 값을 비교하거나 저장하는 방법이 잘못되었습니다. 너무 작은 자료형이나 상한을 찾아보세요. Java에서 Integer끼리의 ==는 128부터 틀리므로 equals를 쓰세요.
clue-larger-tiles = 단서: 같은 자리에 더 큰 블록을 놓으면 맞으므로, 작은 값이 표시용 값이나 개수, 답의 초깃값과 섞이고 있습니다.
clue-one-move-on = 단서: 첫 이동을 미리 해 둔 보드에서는 맞습니다. 그 이동이 틀렸거나, 앞 이동의 상태가 다음 이동에 남아 있거나, 탐색이 너무 일찍 끝납니다.
clue-fewer-tiles = 단서: 표시한 블록이 없으면 맞습니다. 그 블록이 어떻게 되는지 따라가 보세요.
panel-wrong = 틀림
panel-right = 맞음 ({ $answer })
panel-start = 처음

## What to try

first-moves = 비교하세요: 각 방향으로 한 번 이동한 올바른 보드는 아래와 같습니다. 직접 만든 이동 함수의 결과와 비교하세요.
try-search = 탐색을 확인하세요: 방문 집합(visited)과 가지치기를 모두 끄고 다시 검사하세요. 그때 맞는다면 하나씩 다시 켜 보세요. 방문 집합에는 보드와 함께 깊이도 저장해야 합니다. 가지치기는 지금까지의 최댓값을 넘을 수 있는 분기를 건너뛰면 안 됩니다.
see-search = 방문 집합에 깊이도 저장해야 하는 이유는 설명서의 docs/search.md에 있습니다. 이 보드를 올바르게 탐색하는 과정을 호출마다 보려면 아래 명령을 실행하세요.
try-trace = 이렇게 해 보세요: 직접 만든 함수로 { $path } 순서대로 이동하며 매번 보드를 출력하세요. 아래와 처음 달라지는 곳에 실수가 있습니다. 모두 같다면 다른 이동도 해 본 뒤 탐색 부분을 살펴보세요.
try-play = {"["} ]는 합쳐서 생긴 블록입니다. 다른 이동을 보려면 이 명령의 끝을 바꾸세요.
try-timeout = 이렇게 해 보세요: 이 보드로 실행하며 끝나지 않는 반복문을 찾아보세요. 느릴 뿐이라면 --timeout을 늘리세요.
try-recursion = 이렇게 해 보세요: 재귀가 끝나지 않는 이유를 찾아보세요. 호출할 때마다 깊이가 늘어나는지, 깊이가 이동 횟수 제한에 이르면 함수가 끝나는지 확인하세요.
try-output = 이렇게 해 보세요: 수 하나만 출력하도록 고친 뒤 다시 검사하세요.
try-command = 이렇게 해 보세요: 명령의 경로, 클래스 이름, 인터프리터를 확인하세요.
try-crash = 이렇게 해 보세요: 이 보드로 실행하며 보드를 벗어나는 인덱스를 찾아보세요. check에 소스 파일을 넘기면 그 줄을 알려 줍니다.
