apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
  name: orders-ndb
  namespace: shop
spec:
  ingress:
    - from:
        - podSelector:
            matchExpressions:
              - key: cdk8s-ndb/role
                operator: NotIn
                values:
                  - metrics
                  - secrets
            matchLabels:
              cdk8s-ndb/cluster: orders
  podSelector:
    matchExpressions:
      - key: cdk8s-ndb/role
        operator: In
        values:
          - mgmd
          - ndbmtd
    matchLabels:
      cdk8s-ndb/cluster: orders
  policyTypes:
    - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
  name: orders-sql
  namespace: shop
spec:
  ingress:
    - from:
        - podSelector:
            matchExpressions:
              - key: cdk8s-ndb/role
                operator: NotIn
                values:
                  - secrets
            matchLabels:
              cdk8s-ndb/cluster: orders
  podSelector:
    matchExpressions:
      - key: cdk8s-ndb/role
        operator: In
        values:
          - mysqld
    matchLabels:
      cdk8s-ndb/cluster: orders
  policyTypes:
    - Ingress
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
  name: orders-config
  namespace: shop
data:
  config.ini: |
    [system]
    Name=7005f0be19-7b819fdf65tls-0dad1f5074tls-6c959c553e-4-158

    [ndb_mgmd default]
    DataDir=/var/lib/ndb
    RequireTls=1

    [ndbd default]
    AutomaticThreadConfig=true
    DataMemory=4G
    EncryptedFileSystem=1
    HeartbeatIntervalDbDb=1500
    MaxNoOfAttributes=5000
    MaxNoOfOrderedIndexes=512
    MaxNoOfTables=512
    MaxNoOfUniqueHashIndexes=256
    NumCPUs=2
    TimeBetweenGlobalCheckpoints=250
    NoOfReplicas=2
    DataDir=/var/lib/ndb
    RequireTls=1

    [mysqld default]
    ConnectBackoffMaxTime=200

    [tcp default]
    AllowUnresolvedHostnames=1

    [ndb_mgmd]
    NodeId=145
    HostName=orders-mgmd-0
    PortNumber=1186
    ArbitrationRank=2

    [ndb_mgmd]
    NodeId=146
    HostName=orders-mgmd-1
    PortNumber=1186
    ArbitrationRank=1

    [ndbd]
    NodeId=1
    HostName=orders-ndbmtd-0-0
    ServerPort=11860

    [ndbd]
    NodeId=2
    HostName=orders-ndbmtd-0-1
    ServerPort=11860

    [ndbd]
    NodeId=3
    HostName=orders-ndbmtd-1-0
    ServerPort=11860

    [ndbd]
    NodeId=4
    HostName=orders-ndbmtd-1-1
    ServerPort=11860

    [mysqld]
    NodeId=151
    Dedicated=1

    [mysqld]
    NodeId=152
    Dedicated=1

    [mysqld]
    NodeId=153
    Dedicated=1

    [mysqld]
    NodeId=154
    Dedicated=1

    [mysqld]
    NodeId=155
    Dedicated=1

    [mysqld]
    NodeId=156
    Dedicated=1

    [mysqld]
    NodeId=157
    Dedicated=1

    [mysqld]
    NodeId=158
    Dedicated=1

    [api]
    NodeId=254

    [api]
    NodeId=255
  my.cnf: |
    [mysqld]
    default_storage_engine=ndbcluster
    default_tmp_storage_engine=MEMORY
    disabled_storage_engines=InnoDB,MyISAM,ARCHIVE,CSV
    host_cache_size=0
    skip_log_bin
    max_connections=500
    loose_mysqlx=OFF
    secure_file_priv=NULL
    skip_name_resolve
    # 08cf6c4d81
---
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/component: secrets
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: secrets
  name: orders-secrets
  namespace: shop
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/component: secrets
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: secrets
  name: orders-secrets
  namespace: shop
rules:
  - apiGroups:
      - ""
    resourceNames:
      - orders-mysqld-root-password
      - orders-user-app
      - orders-user-ndb-metrics
    resources:
      - secrets
    verbs:
      - get
      - create
      - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/component: secrets
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: secrets
  name: orders-secrets
  namespace: shop
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: orders-secrets
subjects:
  - kind: ServiceAccount
    name: orders-secrets
    namespace: shop
---
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/component: secrets
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    app.kubernetes.io/version: 9.7.2
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/library-version: 0.0.0
    cdk8s-ndb/role: secrets
  name: orders-secrets
  namespace: shop
spec:
  progressDeadlineSeconds: 86400
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      cdk8s-ndb/cluster: orders
      cdk8s-ndb/role: secrets
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: secrets
      labels:
        app.kubernetes.io/component: secrets
        app.kubernetes.io/instance: orders
        app.kubernetes.io/name: mysql-ndb-cluster
        cdk8s-ndb/cluster: orders
        cdk8s-ndb/redundancy-level: "2"
        cdk8s-ndb/role: secrets
    spec:
      automountServiceAccountToken: true
      containers:
        - command:
            - bash
            - /opt/ndb/secrets.sh
          env:
            - name: NDB_POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: NDB_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: NDB_CLUSTER
              value: orders
            - name: NDB_GRACE_SECONDS
              value: "5"
            - name: NDB_SECRETS
              value: orders-mysqld-root-password orders-user-app orders-user-ndb-metrics
          image: registry.example.com/mysql/community-cluster:9.7.2
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                  - touch
                  - /run/ndb/leaving
          name: secrets
          readinessProbe:
            exec:
              command:
                - bash
                - /opt/ndb/probe.sh
                - readiness
            failureThreshold: 1
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests:
              cpu: 10m
              memory: 24Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          startupProbe:
            exec:
              command:
                - bash
                - /opt/ndb/probe.sh
                - startup
            failureThreshold: 2147483647
            periodSeconds: 1
            timeoutSeconds: 5
          volumeMounts:
            - mountPath: /opt/ndb
              name: ndb-scripts
            - mountPath: /run/ndb
              name: ndb-run
            - mountPath: /tmp
              name: ndb-tmp
      enableServiceLinks: false
      securityContext:
        fsGroup: 27
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 27
        runAsNonRoot: true
        runAsUser: 27
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: orders-secrets
      terminationGracePeriodSeconds: 5
      volumes:
        - configMap:
            name: orders-secrets-scripts-472bbffc38
          name: ndb-scripts
        - emptyDir: {}
          name: ndb-run
        - emptyDir: {}
          name: ndb-tmp
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  labels:
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
  name: orders-node-tls
  namespace: shop
spec:
  commonName: NDB Node
  issuerRef:
    group: cert-manager.io
    kind: Issuer
    name: ca
  privateKey:
    algorithm: ECDSA
    rotationPolicy: Always
    size: 256
  secretName: orders-node-tls
  usages:
    - digital signature
    - server auth
    - client auth
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  labels:
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
  name: orders-mysqld-tls
  namespace: shop
spec:
  commonName: orders-mysqld
  dnsNames:
    - orders-mysqld
    - orders-mysqld.shop
    - orders-mysqld.shop.svc
    - orders-mysqld.shop.svc.cluster.local
    - orders-mysqld-admin
    - orders-mysqld-admin.shop
    - orders-mysqld-admin.shop.svc
    - orders-mysqld-admin.shop.svc.cluster.local
    - orders-mysqld-0
    - orders-mysqld-0.shop
    - orders-mysqld-0.shop.svc
    - orders-mysqld-0.shop.svc.cluster.local
    - orders-mysqld-1
    - orders-mysqld-1.shop
    - orders-mysqld-1.shop.svc
    - orders-mysqld-1.shop.svc.cluster.local
    - orders-mysqld-2
    - orders-mysqld-2.shop
    - orders-mysqld-2.shop.svc
    - orders-mysqld-2.shop.svc.cluster.local
    - orders-mysqld-3
    - orders-mysqld-3.shop
    - orders-mysqld-3.shop.svc
    - orders-mysqld-3.shop.svc.cluster.local
    - orders-mysqld-4
    - orders-mysqld-4.shop
    - orders-mysqld-4.shop.svc
    - orders-mysqld-4.shop.svc.cluster.local
    - orders-mysqld-5
    - orders-mysqld-5.shop
    - orders-mysqld-5.shop.svc
    - orders-mysqld-5.shop.svc.cluster.local
    - orders-mysqld-6
    - orders-mysqld-6.shop
    - orders-mysqld-6.shop.svc
    - orders-mysqld-6.shop.svc.cluster.local
    - orders-mysqld-7
    - orders-mysqld-7.shop
    - orders-mysqld-7.shop.svc
    - orders-mysqld-7.shop.svc.cluster.local
  issuerRef:
    group: cert-manager.io
    kind: Issuer
    name: ca
  privateKey:
    algorithm: ECDSA
    rotationPolicy: Always
    size: 256
  secretName: orders-mysqld-tls
  usages:
    - digital signature
    - server auth
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: mgmd
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: mgmd
  name: orders-mgmd
  namespace: shop
spec:
  ports:
    - name: tcp-ndb
      port: 1186
      targetPort: tcp-ndb
  selector:
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: mgmd
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: mgmd
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: mgmd
  name: orders-mgmd-headless
  namespace: shop
spec:
  clusterIP: None
  ports:
    - name: tcp-ndb
      port: 1186
      targetPort: tcp-ndb
    - name: tcp-beacon
      port: 1187
      targetPort: tcp-beacon
  publishNotReadyAddresses: true
  selector:
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: mgmd
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: mgmd
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: mgmd
  name: orders-mgmd-0
  namespace: shop
spec:
  ports:
    - name: tcp-ndb
      port: 1186
      targetPort: tcp-ndb
    - name: tcp-beacon
      port: 1187
      targetPort: tcp-beacon
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: orders-mgmd-0
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: mgmd
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: mgmd
  name: orders-mgmd-1
  namespace: shop
spec:
  ports:
    - name: tcp-ndb
      port: 1186
      targetPort: tcp-ndb
    - name: tcp-beacon
      port: 1187
      targetPort: tcp-beacon
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: orders-mgmd-1
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    app.kubernetes.io/component: mgmd
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: mgmd
  name: orders-mgmd
  namespace: shop
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      cdk8s-ndb/cluster: orders
      cdk8s-ndb/role: mgmd
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  labels:
    app.kubernetes.io/component: mgmd
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    app.kubernetes.io/version: 9.7.2
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/library-version: 0.0.0
    cdk8s-ndb/role: mgmd
  name: orders-mgmd
  namespace: shop
spec:
  podManagementPolicy: Parallel
  replicas: 2
  selector:
    matchLabels:
      cdk8s-ndb/cluster: orders
      cdk8s-ndb/redundancy-level: "2"
      cdk8s-ndb/role: mgmd
  serviceName: orders-mgmd-headless
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: mgmd
        linkerd.io/inject: disabled
      labels:
        app.kubernetes.io/component: mgmd
        app.kubernetes.io/instance: orders
        app.kubernetes.io/name: mysql-ndb-cluster
        cdk8s-ndb/cluster: orders
        cdk8s-ndb/redundancy-level: "2"
        cdk8s-ndb/role: mgmd
        sidecar.istio.io/inject: "false"
    spec:
      affinity:
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: orders
                    cdk8s-ndb/node-group: "0"
                    cdk8s-ndb/role: ndbmtd
                topologyKey: topology.kubernetes.io/zone
              weight: 15
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: orders
                    cdk8s-ndb/role: mgmd
                topologyKey: kubernetes.io/hostname
              weight: 20
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: orders
                    cdk8s-ndb/role: mgmd
                topologyKey: topology.kubernetes.io/zone
              weight: 10
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: orders
                    cdk8s-ndb/role: ndbmtd
                topologyKey: kubernetes.io/hostname
              weight: 1
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: orders
                    cdk8s-ndb/role: mysqld
                topologyKey: kubernetes.io/hostname
              weight: 1
      automountServiceAccountToken: false
      containers:
        - command:
            - bash
            - /opt/ndb/mgmd.sh
          env:
            - name: NDB_POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: NDB_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: NDB_CLUSTER
              value: orders
            - name: NDB_GRACE_SECONDS
              value: "630"
            - name: NDB_TLS
              value: required
            - name: NDB_REDUNDANCY
              value: "2"
            - name: NDB_MGMD_COUNT
              value: "2"
            - name: NDB_MGMD_PORT
              value: "1186"
            - name: NDB_NDBMTD_PORT
              value: "11860"
            - name: NDB_STAMP
              value: 7005f0be19-7b819fdf65tls-0dad1f5074tls-6c959c553e-4-158
            - name: NDB_FIRST_ID
              value: "145"
          image: registry.example.com/mysql/community-cluster:9.7.2
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                  - touch
                  - /run/ndb/leaving
          name: mgmd
          ports:
            - containerPort: 1186
              name: tcp-ndb
            - containerPort: 1187
              name: tcp-beacon
          readinessProbe:
            exec:
              command:
                - bash
                - /opt/ndb/probe.sh
                - readiness
            failureThreshold: 1
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests:
              cpu: 50m
              memory: 64Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          startupProbe:
            exec:
              command:
                - bash
                - /opt/ndb/probe.sh
                - startup
            failureThreshold: 2147483647
            periodSeconds: 1
            timeoutSeconds: 5
          volumeMounts:
            - mountPath: /opt/ndb
              name: ndb-scripts
            - mountPath: /run/ndb
              name: ndb-run
            - mountPath: /tmp
              name: ndb-tmp
            - mountPath: /etc/ndb-node-tls
              name: ndb-node-tls
            - mountPath: /run/ndb-tls
              name: ndb-tls
            - mountPath: /var/lib/ndb
              name: data
            - mountPath: /etc/ndb
              name: ndb-config
      enableServiceLinks: false
      securityContext:
        fsGroup: 27
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 27
        runAsNonRoot: true
        runAsUser: 27
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 630
      volumes:
        - configMap:
            name: orders-mgmd-scripts-4000a9d343
          name: ndb-scripts
        - emptyDir: {}
          name: ndb-run
        - emptyDir: {}
          name: ndb-tmp
        - name: ndb-node-tls
          secret:
            secretName: orders-node-tls
        - emptyDir:
            medium: Memory
          name: ndb-tls
        - configMap:
            items:
              - key: config.ini
                path: config.ini
            name: orders-config
          name: ndb-config
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: 1Gi
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: ndbmtd
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: ndbmtd
  name: orders-ndbmtd-headless
  namespace: shop
spec:
  clusterIP: None
  ports:
    - name: tcp-ndb
      port: 11860
      targetPort: tcp-ndb
    - name: tcp-beacon
      port: 11861
      targetPort: tcp-beacon
  publishNotReadyAddresses: true
  selector:
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: ndbmtd
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: ndbmtd
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/node-group: "0"
    cdk8s-ndb/role: ndbmtd
  name: orders-ndbmtd-0-0
  namespace: shop
spec:
  ports:
    - name: tcp-ndb
      port: 11860
      targetPort: tcp-ndb
    - name: tcp-beacon
      port: 11861
      targetPort: tcp-beacon
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: orders-ndbmtd-0-0
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: ndbmtd
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/node-group: "0"
    cdk8s-ndb/role: ndbmtd
  name: orders-ndbmtd-0-1
  namespace: shop
spec:
  ports:
    - name: tcp-ndb
      port: 11860
      targetPort: tcp-ndb
    - name: tcp-beacon
      port: 11861
      targetPort: tcp-beacon
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: orders-ndbmtd-0-1
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/component: ndbmtd
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/node-group: "1"
    cdk8s-ndb/role: ndbmtd
  name: orders-ndbmtd-1-0
  namespace: shop
spec:
  ports:
    - name: tcp-ndb
      port: 11860
      targetPort: tcp-ndb
    - name: tcp-beacon
      port: 11861
      targetPort: tcp-beacon
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: orders-ndbmtd-1-0
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/component: ndbmtd
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/node-group: "1"
    cdk8s-ndb/role: ndbmtd
  name: orders-ndbmtd-1-1
  namespace: shop
spec:
  ports:
    - name: tcp-ndb
      port: 11860
      targetPort: tcp-ndb
    - name: tcp-beacon
      port: 11861
      targetPort: tcp-beacon
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: orders-ndbmtd-1-1
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    app.kubernetes.io/component: ndbmtd
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/node-group: "0"
    cdk8s-ndb/role: ndbmtd
  name: orders-ndbmtd-0
  namespace: shop
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      cdk8s-ndb/cluster: orders
      cdk8s-ndb/node-group: "0"
      cdk8s-ndb/role: ndbmtd
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  labels:
    app.kubernetes.io/component: ndbmtd
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    app.kubernetes.io/version: 9.7.2
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/library-version: 0.0.0
    cdk8s-ndb/node-group: "0"
    cdk8s-ndb/role: ndbmtd
  name: orders-ndbmtd-0
  namespace: shop
spec:
  podManagementPolicy: Parallel
  replicas: 2
  selector:
    matchLabels:
      cdk8s-ndb/cluster: orders
      cdk8s-ndb/node-group: "0"
      cdk8s-ndb/redundancy-level: "2"
      cdk8s-ndb/role: ndbmtd
  serviceName: orders-ndbmtd-headless
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: ndbmtd
        linkerd.io/inject: disabled
      labels:
        app.kubernetes.io/component: ndbmtd
        app.kubernetes.io/instance: orders
        app.kubernetes.io/name: mysql-ndb-cluster
        cdk8s-ndb/cluster: orders
        cdk8s-ndb/node-group: "0"
        cdk8s-ndb/redundancy-level: "2"
        cdk8s-ndb/role: ndbmtd
        sidecar.istio.io/inject: "false"
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: orders
                    cdk8s-ndb/node-group: "0"
                    cdk8s-ndb/role: ndbmtd
                topologyKey: kubernetes.io/hostname
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: orders
                    cdk8s-ndb/node-group: "0"
                    cdk8s-ndb/role: ndbmtd
                topologyKey: topology.kubernetes.io/zone
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    statefulset.kubernetes.io/pod-name: orders-mgmd-1
                topologyKey: kubernetes.io/hostname
              weight: 80
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    statefulset.kubernetes.io/pod-name: orders-mgmd-1
                topologyKey: topology.kubernetes.io/zone
              weight: 80
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: orders
                    cdk8s-ndb/role: ndbmtd
                topologyKey: kubernetes.io/hostname
              weight: 10
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: orders
                    cdk8s-ndb/role: mgmd
                topologyKey: kubernetes.io/hostname
              weight: 1
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: orders
                    cdk8s-ndb/role: mysqld
                topologyKey: kubernetes.io/hostname
              weight: 1
      automountServiceAccountToken: false
      containers:
        - command:
            - bash
            - /opt/ndb/ndbmtd.sh
          env:
            - name: NDB_POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: NDB_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: NDB_CLUSTER
              value: orders
            - name: NDB_GRACE_SECONDS
              value: "600"
            - name: NDB_TLS
              value: required
            - name: NDB_REDUNDANCY
              value: "2"
            - name: NDB_MGMD_COUNT
              value: "2"
            - name: NDB_MGMD_PORT
              value: "1186"
            - name: NDB_NDBMTD_PORT
              value: "11860"
            - name: NDB_FIRST_SQL_ID
              value: "151"
            - name: NDB_POOL_SIZE
              value: "1"
            - name: NDB_STAMP
              value: 7b819fdf65tls
            - name: NDB_CHECKPOINT_SECONDS
              value: "5"
            - name: NDB_FIRST_ID
              value: "1"
          image: registry.example.com/mysql/community-cluster:9.7.2
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                  - touch
                  - /run/ndb/leaving
          name: ndbmtd
          ports:
            - containerPort: 11860
              name: tcp-ndb
            - containerPort: 11861
              name: tcp-beacon
          readinessProbe:
            exec:
              command:
                - bash
                - /opt/ndb/probe.sh
                - readiness
            failureThreshold: 1
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests:
              cpu: 250m
              memory: 5290Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          startupProbe:
            exec:
              command:
                - bash
                - /opt/ndb/probe.sh
                - startup
            failureThreshold: 2147483647
            periodSeconds: 1
            timeoutSeconds: 5
          volumeMounts:
            - mountPath: /opt/ndb
              name: ndb-scripts
            - mountPath: /run/ndb
              name: ndb-run
            - mountPath: /tmp
              name: ndb-tmp
            - mountPath: /etc/ndb-node-tls
              name: ndb-node-tls
            - mountPath: /run/ndb-tls
              name: ndb-tls
            - mountPath: /var/lib/ndb
              name: data
            - mountPath: /etc/ndb-encryption
              name: ndb-encryption
        - command:
            - sh
            - /opt/ndb/backup-share.sh
          env:
            - name: NDB_SHARE_PORT
              value: "11862"
            - name: NDB_LEFTOVER_SECONDS
              value: "86400"
            - name: GOMEMLIMIT
              value: 96MiB
          image: registry.example.com/rclone/rclone:1.73.3
          imagePullPolicy: IfNotPresent
          name: backup-share
          ports:
            - containerPort: 11862
              name: tcp-backup
          resources:
            requests:
              cpu: 5m
              memory: 48Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          volumeMounts:
            - mountPath: /var/lib/ndb
              name: data
            - mountPath: /opt/ndb
              name: ndb-share-script
            - mountPath: /tmp
              name: ndb-tmp
            - mountPath: /etc/ndb-agent
              name: ndb-agent
      enableServiceLinks: false
      securityContext:
        fsGroup: 27
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 27
        runAsNonRoot: true
        runAsUser: 27
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 600
      topologySpreadConstraints:
        - labelSelector:
            matchLabels:
              cdk8s-ndb/cluster: orders
              cdk8s-ndb/node-group: "0"
              cdk8s-ndb/role: ndbmtd
          maxSkew: 1
          nodeTaintsPolicy: Honor
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: DoNotSchedule
      volumes:
        - configMap:
            name: orders-ndbmtd-scripts-c1473fba16
          name: ndb-scripts
        - emptyDir: {}
          name: ndb-run
        - emptyDir: {}
          name: ndb-tmp
        - name: ndb-node-tls
          secret:
            secretName: orders-node-tls
        - emptyDir:
            medium: Memory
          name: ndb-tls
        - name: ndb-encryption
          secret:
            items:
              - key: password
                path: password
            secretName: disk-key
        - configMap:
            name: orders-ndbmtd-share-3b5fc1525d
          name: ndb-share-script
        - name: ndb-agent
          secret:
            items:
              - key: password
                path: password
            optional: true
            secretName: orders-mysqld-root-password
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: 100Gi
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/component: ndbmtd
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/node-group: "1"
    cdk8s-ndb/role: ndbmtd
  name: orders-ndbmtd-1
  namespace: shop
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      cdk8s-ndb/cluster: orders
      cdk8s-ndb/node-group: "1"
      cdk8s-ndb/role: ndbmtd
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/component: ndbmtd
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    app.kubernetes.io/version: 9.7.2
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/library-version: 0.0.0
    cdk8s-ndb/node-group: "1"
    cdk8s-ndb/role: ndbmtd
  name: orders-ndbmtd-1
  namespace: shop
spec:
  podManagementPolicy: Parallel
  replicas: 2
  selector:
    matchLabels:
      cdk8s-ndb/cluster: orders
      cdk8s-ndb/node-group: "1"
      cdk8s-ndb/redundancy-level: "2"
      cdk8s-ndb/role: ndbmtd
  serviceName: orders-ndbmtd-headless
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: ndbmtd
        linkerd.io/inject: disabled
      labels:
        app.kubernetes.io/component: ndbmtd
        app.kubernetes.io/instance: orders
        app.kubernetes.io/name: mysql-ndb-cluster
        cdk8s-ndb/cluster: orders
        cdk8s-ndb/node-group: "1"
        cdk8s-ndb/redundancy-level: "2"
        cdk8s-ndb/role: ndbmtd
        sidecar.istio.io/inject: "false"
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: orders
                    cdk8s-ndb/node-group: "1"
                    cdk8s-ndb/role: ndbmtd
                topologyKey: kubernetes.io/hostname
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: orders
                    cdk8s-ndb/node-group: "1"
                    cdk8s-ndb/role: ndbmtd
                topologyKey: topology.kubernetes.io/zone
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    statefulset.kubernetes.io/pod-name: orders-mgmd-1
                topologyKey: kubernetes.io/hostname
              weight: 80
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    statefulset.kubernetes.io/pod-name: orders-mgmd-1
                topologyKey: topology.kubernetes.io/zone
              weight: 80
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: orders
                    cdk8s-ndb/role: ndbmtd
                topologyKey: kubernetes.io/hostname
              weight: 10
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: orders
                    cdk8s-ndb/role: mgmd
                topologyKey: kubernetes.io/hostname
              weight: 1
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: orders
                    cdk8s-ndb/role: mysqld
                topologyKey: kubernetes.io/hostname
              weight: 1
      automountServiceAccountToken: false
      containers:
        - command:
            - bash
            - /opt/ndb/ndbmtd.sh
          env:
            - name: NDB_POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: NDB_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: NDB_CLUSTER
              value: orders
            - name: NDB_GRACE_SECONDS
              value: "600"
            - name: NDB_TLS
              value: required
            - name: NDB_REDUNDANCY
              value: "2"
            - name: NDB_MGMD_COUNT
              value: "2"
            - name: NDB_MGMD_PORT
              value: "1186"
            - name: NDB_NDBMTD_PORT
              value: "11860"
            - name: NDB_FIRST_SQL_ID
              value: "151"
            - name: NDB_POOL_SIZE
              value: "1"
            - name: NDB_STAMP
              value: 7b819fdf65tls
            - name: NDB_CHECKPOINT_SECONDS
              value: "5"
            - name: NDB_FIRST_ID
              value: "3"
          image: registry.example.com/mysql/community-cluster:9.7.2
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                  - touch
                  - /run/ndb/leaving
          name: ndbmtd
          ports:
            - containerPort: 11860
              name: tcp-ndb
            - containerPort: 11861
              name: tcp-beacon
          readinessProbe:
            exec:
              command:
                - bash
                - /opt/ndb/probe.sh
                - readiness
            failureThreshold: 1
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests:
              cpu: 250m
              memory: 5290Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          startupProbe:
            exec:
              command:
                - bash
                - /opt/ndb/probe.sh
                - startup
            failureThreshold: 2147483647
            periodSeconds: 1
            timeoutSeconds: 5
          volumeMounts:
            - mountPath: /opt/ndb
              name: ndb-scripts
            - mountPath: /run/ndb
              name: ndb-run
            - mountPath: /tmp
              name: ndb-tmp
            - mountPath: /etc/ndb-node-tls
              name: ndb-node-tls
            - mountPath: /run/ndb-tls
              name: ndb-tls
            - mountPath: /var/lib/ndb
              name: data
            - mountPath: /etc/ndb-encryption
              name: ndb-encryption
        - command:
            - sh
            - /opt/ndb/backup-share.sh
          env:
            - name: NDB_SHARE_PORT
              value: "11862"
            - name: NDB_LEFTOVER_SECONDS
              value: "86400"
            - name: GOMEMLIMIT
              value: 96MiB
          image: registry.example.com/rclone/rclone:1.73.3
          imagePullPolicy: IfNotPresent
          name: backup-share
          ports:
            - containerPort: 11862
              name: tcp-backup
          resources:
            requests:
              cpu: 5m
              memory: 48Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          volumeMounts:
            - mountPath: /var/lib/ndb
              name: data
            - mountPath: /opt/ndb
              name: ndb-share-script
            - mountPath: /tmp
              name: ndb-tmp
            - mountPath: /etc/ndb-agent
              name: ndb-agent
      enableServiceLinks: false
      securityContext:
        fsGroup: 27
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 27
        runAsNonRoot: true
        runAsUser: 27
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 600
      topologySpreadConstraints:
        - labelSelector:
            matchLabels:
              cdk8s-ndb/cluster: orders
              cdk8s-ndb/node-group: "1"
              cdk8s-ndb/role: ndbmtd
          maxSkew: 1
          nodeTaintsPolicy: Honor
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: DoNotSchedule
      volumes:
        - configMap:
            name: orders-ndbmtd-scripts-c1473fba16
          name: ndb-scripts
        - emptyDir: {}
          name: ndb-run
        - emptyDir: {}
          name: ndb-tmp
        - name: ndb-node-tls
          secret:
            secretName: orders-node-tls
        - emptyDir:
            medium: Memory
          name: ndb-tls
        - name: ndb-encryption
          secret:
            items:
              - key: password
                path: password
            secretName: disk-key
        - configMap:
            name: orders-ndbmtd-share-3b5fc1525d
          name: ndb-share-script
        - name: ndb-agent
          secret:
            items:
              - key: password
                path: password
            optional: true
            secretName: orders-mysqld-root-password
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: 100Gi
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: mysqld
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: mysqld
  name: orders-mysqld
  namespace: shop
spec:
  ports:
    - name: mysql
      port: 3306
      targetPort: mysql
  selector:
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: mysqld
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: mysqld
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: mysqld
  name: orders-mysqld-admin
  namespace: shop
spec:
  ports:
    - name: mysql
      port: 3306
      targetPort: mysql
  selector:
    statefulset.kubernetes.io/pod-name: orders-mysqld-0
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  labels:
    app.kubernetes.io/component: mysqld
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: mysqld
  name: orders-mysqld
  namespace: shop
spec:
  maxReplicas: 4
  metrics:
    - containerResource:
        container: mysqld
        name: cpu
        target:
          averageUtilization: 80
          type: Utilization
      type: ContainerResource
  minReplicas: 2
  scaleTargetRef:
    apiVersion: apps/v1
    kind: StatefulSet
    name: orders-mysqld
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: mysqld
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: mysqld
  name: orders-mysqld-headless
  namespace: shop
spec:
  clusterIP: None
  ports:
    - name: mysql
      port: 3306
      targetPort: mysql
    - name: tcp-beacon
      port: 1188
      targetPort: tcp-beacon
  publishNotReadyAddresses: true
  selector:
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: mysqld
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: mysqld
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: mysqld
  name: orders-mysqld-0
  namespace: shop
spec:
  ports:
    - name: mysql
      port: 3306
      targetPort: mysql
    - name: tcp-beacon
      port: 1188
      targetPort: tcp-beacon
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: orders-mysqld-0
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: mysqld
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: mysqld
  name: orders-mysqld-1
  namespace: shop
spec:
  ports:
    - name: mysql
      port: 3306
      targetPort: mysql
    - name: tcp-beacon
      port: 1188
      targetPort: tcp-beacon
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: orders-mysqld-1
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: mysqld
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: mysqld
  name: orders-mysqld-2
  namespace: shop
spec:
  ports:
    - name: mysql
      port: 3306
      targetPort: mysql
    - name: tcp-beacon
      port: 1188
      targetPort: tcp-beacon
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: orders-mysqld-2
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: mysqld
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: mysqld
  name: orders-mysqld-3
  namespace: shop
spec:
  ports:
    - name: mysql
      port: 3306
      targetPort: mysql
    - name: tcp-beacon
      port: 1188
      targetPort: tcp-beacon
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: orders-mysqld-3
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    app.kubernetes.io/component: mysqld
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: mysqld
  name: orders-mysqld
  namespace: shop
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      cdk8s-ndb/cluster: orders
      cdk8s-ndb/role: mysqld
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  labels:
    app.kubernetes.io/component: mysqld
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    app.kubernetes.io/version: 9.7.2
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/library-version: 0.0.0
    cdk8s-ndb/role: mysqld
  name: orders-mysqld
  namespace: shop
spec:
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      cdk8s-ndb/cluster: orders
      cdk8s-ndb/redundancy-level: "2"
      cdk8s-ndb/role: mysqld
  serviceName: orders-mysqld-headless
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: mysqld
      labels:
        app.kubernetes.io/component: mysqld
        app.kubernetes.io/instance: orders
        app.kubernetes.io/name: mysql-ndb-cluster
        cdk8s-ndb/cluster: orders
        cdk8s-ndb/redundancy-level: "2"
        cdk8s-ndb/role: mysqld
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: orders
                    cdk8s-ndb/role: mysqld
                topologyKey: kubernetes.io/hostname
              weight: 50
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: orders
                    cdk8s-ndb/role: mysqld
                topologyKey: topology.kubernetes.io/zone
              weight: 30
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: orders
                    cdk8s-ndb/role: ndbmtd
                topologyKey: kubernetes.io/hostname
              weight: 2
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    cdk8s-ndb/cluster: orders
                    cdk8s-ndb/role: mgmd
                topologyKey: kubernetes.io/hostname
              weight: 1
      automountServiceAccountToken: false
      containers:
        - command:
            - bash
            - /opt/ndb/mysqld.sh
          env:
            - name: NDB_POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: NDB_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: NDB_CLUSTER
              value: orders
            - name: NDB_GRACE_SECONDS
              value: "120"
            - name: NDB_TLS
              value: required
            - name: NDB_SQL_CERTIFICATE
              value: "1"
            - name: NDB_SQL_REQUIRES_TLS
              value: "1"
            - name: NDB_REDUNDANCY
              value: "2"
            - name: NDB_MGMD_COUNT
              value: "2"
            - name: NDB_MGMD_PORT
              value: "1186"
            - name: NDB_NDBMTD_PORT
              value: "11860"
            - name: NDB_FIRST_SQL_ID
              value: "151"
            - name: NDB_POOL_SIZE
              value: "1"
            - name: NDB_RESTORE
              value: "1"
            - name: NDB_STAMP
              value: 0dad1f5074tls
            - name: NDB_MY_CNF_STAMP
              value: 08cf6c4d81
            - name: NDB_MYSQLD_PORT
              value: "3306"
            - name: NDB_ROOT_HOST
              value: "%"
            - name: NDB_DRAIN_SECONDS
              value: "15"
            - name: NDB_TIME_ZONES
              value: "1"
            - name: NDB_INIT_SCRIPT_FOLDERS
              value: _inline
          image: registry.example.com/mysql/community-cluster:9.7.2
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                  - touch
                  - /run/ndb/leaving
          name: mysqld
          ports:
            - containerPort: 3306
              name: mysql
            - containerPort: 1188
              name: tcp-beacon
          readinessProbe:
            exec:
              command:
                - bash
                - /opt/ndb/mysqld-probe.sh
                - readiness
            failureThreshold: 2
            periodSeconds: 3
            timeoutSeconds: 5
          resources:
            requests:
              cpu: 250m
              memory: 892Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          startupProbe:
            exec:
              command:
                - bash
                - /opt/ndb/mysqld-probe.sh
                - startup
            failureThreshold: 2147483647
            periodSeconds: 1
            timeoutSeconds: 5
          volumeMounts:
            - mountPath: /opt/ndb
              name: ndb-scripts
            - mountPath: /run/ndb
              name: ndb-run
            - mountPath: /tmp
              name: ndb-tmp
            - mountPath: /etc/ndb-node-tls
              name: ndb-node-tls
            - mountPath: /etc/ndb-sql-tls
              name: ndb-sql-tls
            - mountPath: /run/ndb-tls
              name: ndb-tls
            - mountPath: /var/lib/ndb
              name: data
            - mountPath: /etc/ndb
              name: ndb-config
            - mountPath: /etc/ndb-sql
              name: ndb-sql
            - mountPath: /etc/ndb-root
              name: ndb-root
            - mountPath: /etc/ndb-agent
              name: ndb-agent
            - mountPath: /etc/ndb-init/_inline
              name: ndb-init-0
      enableServiceLinks: false
      securityContext:
        fsGroup: 27
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 27
        runAsNonRoot: true
        runAsUser: 27
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 120
      volumes:
        - configMap:
            name: orders-mysqld-scripts-ab117f062e
          name: ndb-scripts
        - emptyDir: {}
          name: ndb-run
        - emptyDir: {}
          name: ndb-tmp
        - name: ndb-node-tls
          secret:
            secretName: orders-node-tls
        - name: ndb-sql-tls
          secret:
            secretName: orders-mysqld-tls
        - emptyDir:
            medium: Memory
          name: ndb-tls
        - configMap:
            items:
              - key: my.cnf
                path: my.cnf
            name: orders-config
          name: ndb-config
        - configMap:
            name: orders-sql
          name: ndb-sql
        - name: ndb-root
          secret:
            items:
              - key: password
                path: password
            secretName: orders-mysqld-root-password
        - name: ndb-agent
          secret:
            items:
              - key: password
                path: password
            secretName: orders-mysqld-root-password
        - configMap:
            name: orders-mysqld-init-2c6ef75e58
          name: ndb-init-0
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: 5Gi
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
  name: orders-sql
  namespace: shop
data:
  databases.sql: |
    SELECT 'CREATE DATABASE IF NOT EXISTS `shop`;' WHERE NOT EXISTS (SELECT 1 FROM information_schema.schemata WHERE schema_name = 'shop');
    SELECT 'CREATE LOGFILE GROUP undo_log ADD UNDOFILE ''undo-0.dat'' INITIAL_SIZE 268435456 UNDO_BUFFER_SIZE 33554432 ENGINE NDB;' WHERE NOT EXISTS (SELECT 1 FROM ndbinfo.files WHERE name = 'undo-0.dat');
    SELECT 'CREATE TABLESPACE disk_data ADD DATAFILE ''data-0.dat'' USE LOGFILE GROUP undo_log INITIAL_SIZE 1073741824 ENGINE NDB;' WHERE NOT EXISTS (SELECT 1 FROM ndbinfo.files WHERE name = 'data-0.dat');
    -- 1b8693a97b
  ledger.sql: |
    CREATE DATABASE IF NOT EXISTS cdk8s_ndb;
    CREATE TABLE IF NOT EXISTS cdk8s_ndb.accounts (
      user VARBINARY(32) PRIMARY KEY, secret VARBINARY(510) NOT NULL, grants MEDIUMTEXT NOT NULL, lifetime BIGINT NOT NULL,
      salt VARBINARY(32) NOT NULL, fingerprint VARBINARY(64) NOT NULL DEFAULT '', changed_at BIGINT NOT NULL DEFAULT 0,
      hash VARBINARY(400), trimmed_hash VARBINARY(400), old_hash VARBINARY(400)) ENGINE=NDB CHARSET=utf8mb4;
    CREATE TABLE IF NOT EXISTS cdk8s_ndb.node_scripts (
      name VARBINARY(253) PRIMARY KEY, checksum VARBINARY(64) NOT NULL, body MEDIUMBLOB NOT NULL,
      worked BOOL NOT NULL DEFAULT 0, error VARBINARY(500) NOT NULL DEFAULT '') ENGINE=NDB;
    BEGIN;
    DELETE FROM cdk8s_ndb.accounts WHERE user NOT IN ('', 'app', 'ndb_metrics');
    DELETE FROM cdk8s_ndb.node_scripts WHERE name NOT IN ('', 'views.sql');
    INSERT INTO cdk8s_ndb.accounts (user, secret, lifetime, grants, salt)
      VALUES ('app', 'orders-user-app/password', 86400, '[["CREATE TEMPORARY TABLES ON `shop`.*","GRANT CREATE TEMPORARY TABLES ON `shop`.* TO ''app''@''%'';"],["DELETE ON `shop`.*","GRANT DELETE ON `shop`.* TO ''app''@''%'';"],["EXECUTE ON `shop`.*","GRANT EXECUTE ON `shop`.* TO ''app''@''%'';"],["INSERT ON `shop`.*","GRANT INSERT ON `shop`.* TO ''app''@''%'';"],["LOCK TABLES ON `shop`.*","GRANT LOCK TABLES ON `shop`.* TO ''app''@''%'';"],["SELECT ON `shop`.*","GRANT SELECT ON `shop`.* TO ''app''@''%'';"],["SHOW VIEW ON `shop`.*","GRANT SHOW VIEW ON `shop`.* TO ''app''@''%'';"],["UPDATE ON `shop`.*","GRANT UPDATE ON `shop`.* TO ''app''@''%'';"]]', HEX(RANDOM_BYTES(16))) AS given
      ON DUPLICATE KEY UPDATE secret = given.secret, lifetime = given.lifetime, grants = given.grants;
    INSERT INTO cdk8s_ndb.accounts (user, secret, lifetime, grants, salt)
      VALUES ('ndb_metrics', 'orders-user-ndb-metrics/password', 86400, '[["SELECT ON `ndbinfo`.*","GRANT SELECT ON `ndbinfo`.* TO ''ndb_metrics''@''%'';"]]', HEX(RANDOM_BYTES(16))) AS given
      ON DUPLICATE KEY UPDATE secret = given.secret, lifetime = given.lifetime, grants = given.grants;
    DELETE FROM cdk8s_ndb.node_scripts WHERE name = 'views.sql' AND checksum != '5c63798bc4';
    INSERT IGNORE INTO cdk8s_ndb.node_scripts (name, checksum, body) VALUES ('views.sql', '5c63798bc4', 'CREATE OR REPLACE VIEW shop.ids AS SELECT id FROM shop.items;');
    COMMIT;
    -- 1b8693a97b
---
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    app.kubernetes.io/version: 9.7.2
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/library-version: 0.0.0
    cdk8s-ndb/role: agent
  name: orders-agent
  namespace: shop
spec:
  progressDeadlineSeconds: 86400
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      cdk8s-ndb/cluster: orders
      cdk8s-ndb/role: agent
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: agent
      labels:
        app.kubernetes.io/component: agent
        app.kubernetes.io/instance: orders
        app.kubernetes.io/name: mysql-ndb-cluster
        cdk8s-ndb/cluster: orders
        cdk8s-ndb/redundancy-level: "2"
        cdk8s-ndb/role: agent
    spec:
      automountServiceAccountToken: false
      containers:
        - command:
            - bash
            - /opt/ndb/agent.sh
          env:
            - name: NDB_POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: NDB_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: NDB_CLUSTER
              value: orders
            - name: NDB_GRACE_SECONDS
              value: "5"
            - name: NDB_TLS
              value: required
            - name: NDB_SQL_CERTIFICATE
              value: "1"
            - name: NDB_REDUNDANCY
              value: "2"
            - name: NDB_MGMD_COUNT
              value: "2"
            - name: NDB_MGMD_PORT
              value: "1186"
            - name: NDB_NDBMTD_PORT
              value: "11860"
            - name: NDB_FIRST_SQL_ID
              value: "151"
            - name: NDB_POOL_SIZE
              value: "1"
            - name: NDB_RESTORE
              value: "1"
            - name: NDB_STAMP
              value: 7005f0be19-7b819fdf65tls-0dad1f5074tls-6c959c553e-4-158
            - name: NDB_MY_CNF_STAMP
              value: 08cf6c4d81
            - name: NDB_MYSQLD_PORT
              value: "3306"
            - name: NDB_SQL_STAMP
              value: 1b8693a97b
            - name: NDB_NEEDS_LEDGER
              value: "1"
          image: registry.example.com/mysql/community-cluster:9.7.2
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                  - touch
                  - /run/ndb/leaving
          name: agent
          readinessProbe:
            exec:
              command:
                - bash
                - /opt/ndb/probe.sh
                - readiness
            failureThreshold: 1
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests:
              cpu: 10m
              memory: 24Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          startupProbe:
            exec:
              command:
                - bash
                - /opt/ndb/probe.sh
                - startup
            failureThreshold: 2147483647
            periodSeconds: 1
            timeoutSeconds: 5
          volumeMounts:
            - mountPath: /opt/ndb
              name: ndb-scripts
            - mountPath: /run/ndb
              name: ndb-run
            - mountPath: /tmp
              name: ndb-tmp
            - mountPath: /etc/ndb-node-tls
              name: ndb-node-tls
            - mountPath: /run/ndb-tls
              name: ndb-tls
            - mountPath: /etc/ndb-agent
              name: ndb-agent
            - mountPath: /etc/ndb-sql
              name: ndb-sql
            - mountPath: /etc/ndb-users
              name: ndb-users
      enableServiceLinks: false
      securityContext:
        fsGroup: 27
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 27
        runAsNonRoot: true
        runAsUser: 27
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 5
      volumes:
        - configMap:
            name: orders-agent-scripts-3cd2be5f1b
          name: ndb-scripts
        - emptyDir: {}
          name: ndb-run
        - emptyDir: {}
          name: ndb-tmp
        - name: ndb-node-tls
          secret:
            secretName: orders-node-tls
        - emptyDir:
            medium: Memory
          name: ndb-tls
        - name: ndb-agent
          secret:
            items:
              - key: password
                path: password
            secretName: orders-mysqld-root-password
        - configMap:
            name: orders-sql
          name: ndb-sql
        - name: ndb-users
          projected:
            sources:
              - secret:
                  items:
                    - key: password
                      path: app
                  name: orders-user-app
                  optional: false
              - secret:
                  items:
                    - key: password
                      path: ndb_metrics
                  name: orders-user-ndb-metrics
                  optional: false
---
apiVersion: batch/v1
kind: CronJob
metadata:
  labels:
    app.kubernetes.io/component: backup
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    app.kubernetes.io/version: 9.7.2
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/library-version: 0.0.0
    cdk8s-ndb/role: backup
  name: orders-backup
  namespace: shop
spec:
  concurrencyPolicy: Forbid
  jobTemplate:
    metadata:
      labels:
        cdk8s-ndb/cluster: orders
        cdk8s-ndb/role: backup
    spec:
      activeDeadlineSeconds: 7200
      backoffLimit: 2
      template:
        metadata:
          annotations:
            kubectl.kubernetes.io/default-container: backup
          labels:
            app.kubernetes.io/component: backup
            app.kubernetes.io/instance: orders
            app.kubernetes.io/name: mysql-ndb-cluster
            cdk8s-ndb/cluster: orders
            cdk8s-ndb/redundancy-level: "2"
            cdk8s-ndb/role: backup
        spec:
          automountServiceAccountToken: false
          containers:
            - command:
                - bash
                - /opt/ndb/backup.sh
              env:
                - name: NDB_POD_NAME
                  valueFrom:
                    fieldRef:
                      fieldPath: metadata.name
                - name: NDB_POD_IP
                  valueFrom:
                    fieldRef:
                      fieldPath: status.podIP
                - name: NDB_CLUSTER
                  value: orders
                - name: NDB_GRACE_SECONDS
                  value: "30"
                - name: NDB_TLS
                  value: required
                - name: NDB_REDUNDANCY
                  value: "2"
                - name: NDB_MGMD_COUNT
                  value: "2"
                - name: NDB_MGMD_PORT
                  value: "1186"
                - name: NDB_NDBMTD_PORT
                  value: "11860"
                - name: NDB_FIRST_SQL_ID
                  value: "151"
                - name: NDB_POOL_SIZE
                  value: "1"
                - name: NDB_MYSQLD_PORT
                  value: "3306"
                - name: NDB_STORE
                  value: store:backups
                - name: NDB_STORE_KEYS
                  value: s3
                - name: NDB_RESTORE
                  value: "1"
                - name: NDB_SHARE_PORT
                  value: "11862"
                - name: NDB_KEEP
                  value: "7"
                - name: NDB_ENCRYPTED
                  value: "1"
                - name: RCLONE_CONFIG_STORE_TYPE
                  value: s3
                - name: RCLONE_CONFIG_STORE_PROVIDER
                  value: AWS
                - name: RCLONE_CONFIG_STORE_REGION
                  value: us-east-1
                - name: RCLONE_CONFIG_STORE_ENV_AUTH
                  value: "false"
                - name: RCLONE_CONFIG_STORE_NO_CHECK_BUCKET
                  value: "true"
              image: registry.example.com/mysql/community-cluster:9.7.2
              imagePullPolicy: IfNotPresent
              name: backup
              resources:
                requests:
                  cpu: 100m
                  memory: 128Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                    - ALL
                readOnlyRootFilesystem: true
              volumeMounts:
                - mountPath: /opt/ndb
                  name: ndb-scripts
                - mountPath: /run/ndb
                  name: ndb-run
                - mountPath: /tmp
                  name: ndb-tmp
                - mountPath: /etc/ndb-node-tls
                  name: ndb-node-tls
                - mountPath: /run/ndb-tls
                  name: ndb-tls
                - mountPath: /opt/ndb-rclone
                  name: ndb-rclone
                - mountPath: /etc/ndb-agent
                  name: ndb-agent
                - mountPath: /etc/ndb-store
                  name: ndb-store
                - mountPath: /etc/ndb-backup
                  name: ndb-backup
          enableServiceLinks: false
          initContainers:
            - command:
                - sh
                - -c
                - cp "`command -v rclone`" /opt/ndb-rclone
              image: registry.example.com/rclone/rclone:1.73.3
              imagePullPolicy: IfNotPresent
              name: rclone
              resources:
                requests:
                  cpu: 100m
                  memory: 128Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                    - ALL
                readOnlyRootFilesystem: true
              volumeMounts:
                - mountPath: /opt/ndb-rclone
                  name: ndb-rclone
          restartPolicy: Never
          securityContext:
            fsGroup: 27
            fsGroupChangePolicy: OnRootMismatch
            runAsGroup: 27
            runAsNonRoot: true
            runAsUser: 27
            seccompProfile:
              type: RuntimeDefault
          terminationGracePeriodSeconds: 30
          volumes:
            - configMap:
                name: orders-backup-scripts-3795a8957f
              name: ndb-scripts
            - emptyDir: {}
              name: ndb-run
            - emptyDir: {}
              name: ndb-tmp
            - name: ndb-node-tls
              secret:
                secretName: orders-node-tls
            - emptyDir:
                medium: Memory
              name: ndb-tls
            - emptyDir: {}
              name: ndb-rclone
            - name: ndb-agent
              secret:
                items:
                  - key: password
                    path: password
                secretName: orders-mysqld-root-password
            - name: ndb-store
              secret:
                optional: true
                secretName: s3
            - name: ndb-backup
              secret:
                optional: true
                secretName: backup-key
  schedule: 0 0 * * *
  suspend: false
  timeZone: Etc/UTC
---
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/component: restore
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    app.kubernetes.io/version: 9.7.2
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/library-version: 0.0.0
    cdk8s-ndb/role: restore
  name: orders-restore
  namespace: shop
spec:
  progressDeadlineSeconds: 86400
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      cdk8s-ndb/cluster: orders
      cdk8s-ndb/role: restore
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: restore
      labels:
        app.kubernetes.io/component: restore
        app.kubernetes.io/instance: orders
        app.kubernetes.io/name: mysql-ndb-cluster
        cdk8s-ndb/cluster: orders
        cdk8s-ndb/redundancy-level: "2"
        cdk8s-ndb/role: restore
    spec:
      automountServiceAccountToken: false
      containers:
        - command:
            - bash
            - /opt/ndb/restore.sh
          env:
            - name: NDB_POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: NDB_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: NDB_CLUSTER
              value: orders
            - name: NDB_GRACE_SECONDS
              value: "5"
            - name: NDB_TLS
              value: required
            - name: NDB_REDUNDANCY
              value: "2"
            - name: NDB_MGMD_COUNT
              value: "2"
            - name: NDB_MGMD_PORT
              value: "1186"
            - name: NDB_NDBMTD_PORT
              value: "11860"
            - name: NDB_FIRST_SQL_ID
              value: "151"
            - name: NDB_POOL_SIZE
              value: "1"
            - name: NDB_MYSQLD_PORT
              value: "3306"
            - name: NDB_STORE
              value: store:backups
            - name: NDB_STORE_KEYS
              value: s3
            - name: NDB_SLOTS
              value: 158 157 156 155 154 153
            - name: NDB_SQL_NODES
              value: "2"
            - name: RCLONE_CONFIG_STORE_TYPE
              value: s3
            - name: RCLONE_CONFIG_STORE_PROVIDER
              value: AWS
            - name: RCLONE_CONFIG_STORE_REGION
              value: us-east-1
            - name: RCLONE_CONFIG_STORE_ENV_AUTH
              value: "false"
            - name: RCLONE_CONFIG_STORE_NO_CHECK_BUCKET
              value: "true"
          image: registry.example.com/mysql/community-cluster:9.7.2
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                  - touch
                  - /run/ndb/leaving
          name: restore
          readinessProbe:
            exec:
              command:
                - bash
                - /opt/ndb/probe.sh
                - readiness
            failureThreshold: 1
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          startupProbe:
            exec:
              command:
                - bash
                - /opt/ndb/probe.sh
                - startup
            failureThreshold: 2147483647
            periodSeconds: 1
            timeoutSeconds: 5
          volumeMounts:
            - mountPath: /opt/ndb
              name: ndb-scripts
            - mountPath: /run/ndb
              name: ndb-run
            - mountPath: /tmp
              name: ndb-tmp
            - mountPath: /etc/ndb-node-tls
              name: ndb-node-tls
            - mountPath: /run/ndb-tls
              name: ndb-tls
            - mountPath: /opt/ndb-rclone
              name: ndb-rclone
            - mountPath: /etc/ndb-agent
              name: ndb-agent
            - mountPath: /etc/ndb-store
              name: ndb-store
            - mountPath: /etc/ndb-backup
              name: ndb-backup
      enableServiceLinks: false
      initContainers:
        - command:
            - sh
            - -c
            - cp "`command -v rclone`" /opt/ndb-rclone
          image: registry.example.com/rclone/rclone:1.73.3
          imagePullPolicy: IfNotPresent
          name: rclone
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          volumeMounts:
            - mountPath: /opt/ndb-rclone
              name: ndb-rclone
      securityContext:
        fsGroup: 27
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 27
        runAsNonRoot: true
        runAsUser: 27
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 5
      volumes:
        - configMap:
            name: orders-restore-scripts-83f504190f
          name: ndb-scripts
        - emptyDir: {}
          name: ndb-run
        - emptyDir: {}
          name: ndb-tmp
        - name: ndb-node-tls
          secret:
            secretName: orders-node-tls
        - emptyDir:
            medium: Memory
          name: ndb-tls
        - emptyDir: {}
          name: ndb-rclone
        - name: ndb-agent
          secret:
            items:
              - key: password
                path: password
            secretName: orders-mysqld-root-password
        - name: ndb-store
          secret:
            optional: true
            secretName: s3
        - name: ndb-backup
          secret:
            optional: true
            secretName: backup-key
---
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/component: metrics
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    app.kubernetes.io/version: 9.7.2
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/library-version: 0.0.0
    cdk8s-ndb/role: metrics
  name: orders-metrics
  namespace: shop
spec:
  replicas: 1
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      cdk8s-ndb/cluster: orders
      cdk8s-ndb/role: metrics
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: metrics
      labels:
        app.kubernetes.io/component: metrics
        app.kubernetes.io/instance: orders
        app.kubernetes.io/name: mysql-ndb-cluster
        cdk8s-ndb/cluster: orders
        cdk8s-ndb/redundancy-level: "2"
        cdk8s-ndb/role: metrics
    spec:
      automountServiceAccountToken: false
      containers:
        - command:
            - sh
            - /opt/ndb/metrics.sh
            - /bin/sql_exporter
            - --config.file=/opt/ndb/exporter.json
            - --config.target-label=ndb_cluster
            - --web.listen-address=:9399
          env:
            - name: NDB_POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: NDB_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: NDB_CLUSTER
              value: orders
            - name: NDB_GRACE_SECONDS
              value: "5"
            - name: NDB_USER
              value: ndb_metrics
            - name: NDB_PASSWORD_FILE
              value: /etc/ndb-metrics/password
            - name: NDB_SWITCH_SECONDS
              value: "120"
            - name: NDB_ADDRESS
              value: orders-mysqld:3306
          image: registry.example.com/burningalchemist/sql_exporter:0.24.8
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                  - touch
                  - /run/ndb/leaving
          name: metrics
          ports:
            - containerPort: 9399
              name: http-metrics
          readinessProbe:
            httpGet:
              path: /healthz
              port: http-metrics
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests:
              cpu: 10m
              memory: 48Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          volumeMounts:
            - mountPath: /opt/ndb
              name: ndb-scripts
            - mountPath: /run/ndb
              name: ndb-run
            - mountPath: /tmp
              name: ndb-tmp
            - mountPath: /etc/ndb-metrics
              name: ndb-metrics
      enableServiceLinks: false
      securityContext:
        fsGroup: 27
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 27
        runAsNonRoot: true
        runAsUser: 27
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 5
      volumes:
        - configMap:
            name: orders-metrics-scripts-cd2a311f3a
          name: ndb-scripts
        - emptyDir: {}
          name: ndb-run
        - emptyDir: {}
          name: ndb-tmp
        - name: ndb-metrics
          secret:
            items:
              - key: password
                path: password
            secretName: orders-user-ndb-metrics
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  labels:
    app.kubernetes.io/component: metrics
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: metrics
  name: orders-metrics
  namespace: shop
spec:
  podMetricsEndpoints:
    - port: http-metrics
  selector:
    matchLabels:
      cdk8s-ndb/cluster: orders
      cdk8s-ndb/role: metrics
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  labels:
    app.kubernetes.io/component: metrics
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: metrics
  name: orders-metrics
  namespace: shop
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: metrics
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
    cdk8s-ndb/role: metrics
    grafana_dashboard: "1"
  name: orders-dashboard
  namespace: shop
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/instance: orders
    app.kubernetes.io/name: mysql-ndb-cluster
    cdk8s-ndb/cluster: orders
  name: orders-sql-cd2b3ee712
  namespace: shop
spec:
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: shop
          podSelector:
            matchLabels:
              shop.sql.cdk8s-ndb/orders: "true"
      ports:
        - port: mysql
  podSelector:
    matchExpressions:
      - key: cdk8s-ndb/role
        operator: In
        values:
          - mysqld
    matchLabels:
      cdk8s-ndb/cluster: orders
  policyTypes:
    - Ingress
